package sim

import (
	"slices"

	"terrace.example/terrace/internal/world/mods"
	"terrace.example/terrace/internal/world/move"
	"terrace.example/terrace/protocol"
)

// mind is what a creature is doing.
type mind struct {
	errand errand
	// controls is what it roams with.
	controls protocol.Controls
	// underway is set if it meant to move in its last step, so that standing still means that it is blocked.
	underway bool
	// wild is set if it appeared by itself, in habitat. It then goes when nobody is near.
	wild bool
	// until is when it next decides what to do.
	until   protocol.Tick
	habitat *Habitat
	wounds  int
	home    protocol.Vec
	// followed is how long it has followed players in all, and keeper is who tended it last.
	followed protocol.Tick
	keeper   protocol.EntityID
	// spawner is the mod that it counts for, if any, and values is the mods' for it. Once it is kept, those are saved.
	spawner string
	values  []mods.Datum
	// touchesAgain is when its mod may next hear that it touches a player.
	touchesAgain protocol.Tick

	// other is the player that it follows, chases or flees, and chase the goal for which it chases them.
	other protocol.EntityID
	chase *Goal
	pace  int
	// way is the direction that it keeps to, and destination the place that it makes for along path.
	way, destination protocol.Vec
	path             itinerary

	// A stroller knows its way to be open until sure, and climbs if it leads up a step.
	sure   protocol.Tick
	climbs bool

	// velocity and grounded are as its last step left them.
	velocity protocol.Vec
	grounded bool
	// It has no control until reeling, and does not turn until faced.
	reeling, faced protocol.Tick
}

// tickCreature advances a creature, which may take it out of the world.
func (w *World) tickCreature(e *Entity) {
	w.herds.effort = 0
	if e.species.added {
		w.herds.effort = addedToil
	}
	w.liveTick(e)
	w.herds.noteToil(w.tick, w.herds.effort)
}

func (w *World) liveTick(e *Entity) {
	m := &e.mind
	if e.Hidden {
		w.tickScout(e)
		return
	}
	if w.tick >= m.until {
		if gone := w.retire(e); gone {
			return
		}
		w.decide(e)
	}
	for i := range e.species.Goals {
		if goal := &e.species.Goals[i]; goal.Tick != nil && !e.removed {
			goal.Tick(Creature{w, e, goal})
		}
	}
	if e.removed || !w.tickFighter(e) {
		return
	}
	from := e.Body.Pos.Block()
	stepped := true
	if m.errand == roaming {
		w.roam(e)
	} else {
		w.serveSearch()
		stepped = w.advance(e)
	}
	if e.removed {
		return
	}
	if stepped {
		w.moved(e)
	}
	if e.Body.Pos.Block() != from || w.isTurnOf(e, standTicks) { // reading the block costs as much as the step
		w.tread(e)
	}
	if e.species.Livestock {
		w.tickLivestock(e, from)
	}
	if e.kept != nil && w.age%saveTicks == 0 && w.maySave() { // all at once, so that they share a write
		w.saveCreature(e)
	}
}

// retire takes a creature that nobody is near out of the world, and reports whether it has. One that is kept or
// penned goes dormant, as soon as that can be saved.
func (w *World) retire(e *Entity) bool {
	if e.mind.wild && w.outstays(e) {
		if !w.isPenned(e) {
			w.remove(e)
			return true
		}
		w.tame(e)
	}
	if e.kept != nil && w.maySave() && !w.playerWithin(e, dormantDistance) {
		w.makeDormant(e)
		return true
	}
	return false
}

// isTurnOf reports whether this tick is an entity's, out of every so many. Entities take turns.
func (w *World) isTurnOf(e *Entity, every protocol.Tick) bool {
	return (w.tick+protocol.Tick(e.ID))%every == 0
}

func (w *World) playerWithin(e *Entity, distance protocol.Length) bool {
	isPlayer := func(other *Entity) bool { return other.Player != nil }
	return slices.ContainsFunc(w.around(e.Body.Pos, min(closeDistance, distance)), isPlayer) ||
		slices.ContainsFunc(w.around(e.Body.Pos, distance), isPlayer)
}

// decide asks a creature's goals what it does for the next one to three seconds.
func (w *World) decide(e *Entity) {
	const second = protocol.TicksPerSecond
	m, luck := &e.mind, w.luck(e)
	ticks := second + protocol.Tick(luck>>8%(2*second+1))
	if !m.wild && e.kept == nil { // see Spawn
		w.setErrand(e, roaming, FullPace, ticks)
		m.controls, m.underway = randomHeading(luck).controls(FullPace), false
		e.Look.Yaw = randomHeading(luck).yaw()
		return
	}
	w.setErrand(e, idling, 0, ticks)
	for i := range e.species.Goals {
		if goal := &e.species.Goals[i]; goal.Decide != nil && !e.removed {
			goal.Decide(Creature{w, e, goal})
		}
	}
}

// roam moves a creature that takes no care: it jumps at whatever stops it.
func (w *World) roam(e *Entity) {
	m := &e.mind
	controls := m.controls
	if (m.underway || e.Body.Stance&protocol.Swimming != 0) && move.NeedsJump(&e.Body, controls) {
		controls.Buttons = protocol.Jump
	}
	m.underway = true
	w.step(e, controls, protocol.StepsPerTick)
}
