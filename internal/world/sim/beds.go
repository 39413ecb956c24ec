package sim

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/text/words"
	"terrace.example/terrace/internal/world/move"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

const (
	// A player can sleep from bedtime, an hour and a half before enemies come out, and sleeps until morning.
	bedtime, morning = protocol.DayTicks * 18 / 24, protocol.DayTicks * 6 / 24
	// dozeTicks is how long a player lies before they count as asleep.
	dozeTicks = 3 * protocol.TicksPerSecond
	// Those awake are told that a sleeper waits for them at most every callTicks.
	callTicks = 120 * protocol.TicksPerSecond
)

// home is where a player comes back after a death.
type home struct {
	Bed terrain.BlockPos `json:"bed"`
	// Item is that of the bed, and Beside is where they stood to use it.
	Item   string       `json:"item"`
	Beside protocol.Vec `json:"beside"`
}

// sleep is a player's lying in bed. Their body stays beside it, where it has room, and they are only shown in it.
type sleep struct {
	on    bool
	bed   Placement
	since protocol.Tick
	// awaited is how many more they were last told must sleep.
	awaited uint16
}

// shown returns a sleeper as others see them: at the middle of the bed's foot, facing its head.
func (s *sleep) shown() (protocol.Body, protocol.Look) {
	body := protocol.Body{Pos: protocol.Standing(s.bed.At), Stance: protocol.OnGround}
	body.Pos[1] += move.Height(s.bed.Block)
	quarters := heading(s.bed.Block.Info().Facing - terrain.North)
	return body, protocol.Look{Yaw: (quarters * headings / 4).yaw()}
}

func (w *World) isBedtime() bool { return w.dayTick >= bedtime || w.dayTick < dawn }

// Rest makes the block at a place the player's home, and by night has them sleep in it.
func (tx *Tx) Rest(at terrain.BlockPos) error {
	w, e := tx.w, tx.record.By
	parts := tx.Parts(at)
	if len(parts) == 0 {
		return errors.New("that bed is broken")
	}
	bed := parts[0]
	isTaken := func(other *Entity) bool { return other != e && other.Player.sleep.bed.At == bed.At }
	if slices.ContainsFunc(w.sleepers, isTaken) {
		return errors.New("someone is asleep in that bed")
	}
	j := e.Player.journal
	moves := j.Home == nil || j.Home.Bed != bed.At
	j.Home = &home{Bed: bed.At, Item: bed.Block.Item(), Beside: e.Body.Pos}
	tx.write(e, j)
	tx.Achieve(e, "rest")
	switch {
	case w.isBedtime():
		w.lieDown(e, bed)
		if moves {
			w.tell(e, "this bed is now your home")
		}
	case moves:
		w.tell(e, "this bed is now your home; you can sleep in it from 18:00")
	default:
		w.tell(e, "you can sleep from 18:00")
	}
	return nil
}

func (w *World) lieDown(e *Entity, bed Placement) {
	w.getUp(e)
	w.dismount(e)
	e.Player.sleep = sleep{on: true, bed: bed, since: w.tick}
	w.sleepers = append(w.sleepers, e)
	awaited := w.awaited()
	e.Player.sleep.awaited = awaited
	w.emit(Event{Kind: VitalsChanged, Entity: e})
	if awaited > 0 && w.tick >= w.callsToBed {
		w.callsToBed = w.tick + callTicks
		others := words.Count(awaited, "more player")
		w.tellAwake(fmt.Sprintf("to skip the night with %s, %s must sleep", e.Name, others))
	}
}

func (w *World) tellAwake(text string) {
	for _, e := range w.entities {
		if e.Player != nil && !e.Player.sleep.on {
			w.tell(e, text)
		}
	}
}

// getUp ends a player's sleep, if they are asleep.
func (w *World) getUp(e *Entity) {
	if e.Player.sleep.on {
		e.Player.sleep = sleep{}
		w.sleepers = slices.DeleteFunc(w.sleepers, func(other *Entity) bool { return other == e })
		w.emit(Event{Kind: VitalsChanged, Entity: e})
	}
}

func (w *World) wakeUp(e *Entity, c Act) string {
	w.getUp(e)
	return w.done(e, c)
}

// awaited returns how many more must lie down before most players do. Of those who are awake, the dead do not count,
// and nor do those in creative mode in a survival world.
func (w *World) awaited() uint16 {
	counted, isCreative := 0, w.config.Mode == game.Creative
	for _, e := range w.entities {
		if p := e.Player; p != nil && (p.sleep.on || (p.survival() || isCreative) && !p.dead()) {
			counted++
		}
	}
	return uint16(min(max(counted/2+1-len(w.sleepers), 0), math.MaxUint16))
}

// tickSleepers wakes those whose night or bed has gone, and skips the night once enough have dozed off.
func (w *World) tickSleepers() {
	if len(w.sleepers) == 0 || w.tick%(protocol.TicksPerSecond/2) != 0 {
		return
	}
	for _, e := range slices.Clone(w.sleepers) {
		bed := e.Player.sleep.bed
		if block, _ := w.block(bed.At); block != bed.Block || !w.isBedtime() || !move.Reaches(e.Body.Pos, bed.At) {
			w.getUp(e)
		}
	}
	awaited, dozing := w.awaited(), false
	for _, e := range w.sleepers {
		s := &e.Player.sleep
		dozing = dozing || w.tick < s.since+dozeTicks
		if s.awaited != awaited {
			s.awaited = awaited
			w.emit(Event{Kind: VitalsChanged, Entity: e})
		}
	}
	if awaited == 0 && !dozing {
		w.skipNight()
	}
}

func (w *World) skipNight() {
	SetTime{morning}.apply(w)
	if len(w.sleepers) < len(w.accounts) {
		w.tell(nil, "most players have slept, so it is morning")
	}
	for _, e := range slices.Clone(w.sleepers) {
		w.getUp(e)
		w.achieve(e, "sleep")
	}
}

// sendHome puts a player beside their bed or, if they have none, at the spawn.
func (w *World) sendHome(e *Entity) {
	home := e.Player.journal.Home
	if home == nil || !home.Beside.InWorld() || w.Border().Excludes(home.Beside.Block()) {
		w.sendToSpawn(e)
		return
	}
	Teleport{e.ID, home.Beside}.apply(w)
	e.Player.arriving, e.Player.homing = true, true
}

// findsBed reports whether a player who has been sent home is known to have a bed there. If it has gone, they are sent
// on to the spawn.
func (w *World) findsBed(e *Entity) bool {
	j := e.Player.journal
	if j.Home != nil {
		block, loaded := w.block(j.Home.Bed)
		if !loaded || block.Item() == j.Home.Item {
			return loaded
		}
	}
	j.Home = nil
	tx := w.begin(nil, 0)
	tx.write(e, j)
	tx.finish()
	w.sendToSpawn(e)
	w.tell(e, "your bed has gone, so you are at the spawn")
	return false
}
