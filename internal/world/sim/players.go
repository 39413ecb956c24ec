package sim

import (
	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/text/names"
	"terrace.example/terrace/internal/world/mods"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// Player is the part of an entity that a client steers.
type Player struct {
	Privileges protocol.Privileges
	account    string

	Epoch protocol.Epoch
	Step  protocol.Step
	// Agreed is the last step of this epoch that the client predicted rightly.
	Agreed protocol.Step

	credit int
	// behind is how far its steps lag the ticks, in sixteenths of a step, as they arrive unevenly.
	behind   int
	silent   int  // ticks since it last took a step
	hurried  bool // its credit was low at the last tick
	disputed bool // the client has its body wrong

	kit    kit
	digest uint64 // of the kit
	fresh  bool   // none has been saved
	held   game.Slot
	dig    *dig
	chest  *blockData // the one that they have open
	past   past
	// hearing is its latest deed that mods could not be asked about at once, and waiting is those after it.
	hearing *hearing
	waiting []waitingDeed

	peak protocol.Length // the top of its fall
	air  uint8
	// hunger is the seconds since it last lost a point of food.
	hunger int
	// lived counts its ticks, and sets the rhythm of what it does every so often.
	lived protocol.Tick
	// arriving is set until it has safe ground at the spawn, and cushioned until it lands if there was none.
	arriving, cushioned bool
	// region is the one that it counts as being in, for scheduled ticks.
	region  terrain.CellPos
	spared  protocol.Tick // until when nothing hunts it
	death   string
	it      bool
	itUntil protocol.Tick
}

// State returns what a player's client is told of its body.
func (e *Entity) State() protocol.State {
	return protocol.State{Epoch: e.Player.Epoch, Step: e.Player.Step, Body: e.Body, Hurried: e.Player.hurried}
}

// Shown returns the body as others should see it at the end of a tick. One tick may bring a player
// two batches of steps and the next none; this evens out its pace along the ground.
func (e *Entity) Shown() protocol.Body {
	body := e.Body
	if e.Player != nil {
		body.Pos[0] += body.Velocity[0] * protocol.Length(e.Player.behind) / 16
		body.Pos[2] += body.Velocity[2] * protocol.Length(e.Player.behind) / 16
	}
	return body
}

// Join adds a player.
type Join struct {
	Name       string
	Body       protocol.Body
	Look       protocol.Look
	Privileges protocol.Privileges
	// Kit is the value under the player's [KitKey], if there is one.
	Kit []byte
}

func (c Join) apply(w *World) {
	saved, kit, err := w.readKit(c.Kit)
	if err != nil {
		w.refuse(nil, 0, "your saved inventory is damaged; ask the operator to restore a backup")
		return
	}
	admitted := w.admits(c.Name, c.Privileges)
	if !admitted {
		return
	}
	p := &Player{Privileges: c.Privileges, account: names.Account(c.Name), credit: firstCredit, kit: kit}
	e := &Entity{Kind: protocol.Player, Name: c.Name, Body: c.Body, Look: c.Look, Player: p}
	w.restoreCondition(e, saved.Condition)
	p.arriving = w.survival() && e.Body == protocol.Body{Pos: w.config.Spawn}
	p.region = regionOf(e.Body.Pos.Block())
	w.attend(p.region, 1)
	w.add(e)
	w.equip(e)
	p.fresh = c.Kit == nil
	w.mods.Joined(e.ID, e.Name)
}

// Knock asks the mods whether a player may join, ahead of a journey. It is refused if they may not.
type Knock struct {
	Name       string
	Privileges protocol.Privileges
}

func (c Knock) apply(w *World) { w.admits(c.Name, c.Privileges) }

// admits asks the mods whether a player may join, and refuses the command if not.
func (w *World) admits(name string, privileges protocol.Privileges) bool {
	reason := w.mods.Before(mods.Happening{Kind: mods.Join, Name: name, Admin: privileges.Has(protocol.MayAdmin)})
	if reason != "" {
		w.refuse(nil, 0, reason)
	}
	return reason == ""
}

// stepPlayer takes one of a player's steps. The dead only fall.
func (w *World) stepPlayer(e *Entity, controls protocol.Controls) {
	if e.Player.dead() {
		controls = protocol.Controls{}
	}
	w.step(e, controls.Within(e.Player.Privileges), 1)
	if w.survival() {
		w.land(e)
	}
}

// Steer takes a player's steps that are new, as far as its credit goes. The client repeats the rest.
type Steer struct {
	ID    protocol.EntityID
	Input *protocol.Input
}

func (c *Steer) apply(w *World) {
	e, in := w.player(c.ID), c.Input
	if e == nil || w.paused || in.Epoch != e.Player.Epoch {
		return
	}
	p, total := e.Player, protocol.Step(0)
	for _, run := range in.Runs {
		total += protocol.Step(run.Steps)
	}
	// Differences are unsigned, so input that is old, or that leaves a gap, fails this too.
	fresh := in.Step - p.Step
	if fresh == 0 || fresh > total {
		return
	}
	if int(fresh) > p.credit+maxBacklog {
		p.resync()
		w.emit(Event{Kind: Corrected, Entity: e})
		return
	}
	skip, before := int(total-fresh), p.Step
	for _, run := range in.Runs {
		for range min(int(run.Steps)-skip, p.credit) {
			w.stepPlayer(e, run.Controls)
			p.Step++
			p.credit--
			p.behind -= 16
		}
		skip = max(skip-int(run.Steps), 0)
	}
	w.moved(e)
	e.Look = in.Look
	p.silent = 0
	p.disputed = p.Step != in.Step || e.Body.Check() != in.Check
	if !p.disputed {
		p.Agreed = p.Step
	}
	if in.Reply && p.Step != before {
		w.emit(Event{Kind: Corrected, Entity: e})
	}
}

// Teleport moves a player. Input that is on its way is then ignored, so there is no snap back.
type Teleport struct {
	ID protocol.EntityID
	To protocol.Vec
}

func (c Teleport) apply(w *World) {
	if e := w.player(c.ID); e != nil {
		e.Body = protocol.Body{Pos: c.To, Stance: e.Body.Stance & protocol.Flying}
		e.Player.peak = c.To[1]
		e.Player.arriving, e.Player.cushioned = false, false
		e.Player.resync()
		w.moved(e)
		w.emit(Event{Kind: Teleported, Entity: e})
		w.emit(Event{Kind: Corrected, Entity: e})
	}
}

func (p *Player) resync() {
	p.Epoch++
	p.Agreed = p.Step
	p.disputed = true
}

func (w *World) tickPlayer(e *Entity) {
	p := e.Player
	// The lag is forgotten slowly, so that only its jitter remains.
	const tick = 16 * protocol.StepsPerTick
	p.behind = min(max(p.behind+tick, -2*tick), 2*tick) * 15 / 16
	patience := max(patience, w.rate) // input comes no more often for the world running fast
	p.silent++
	if p.silent > patience {
		if p.silent == patience+1 {
			p.resync()
		}
		p.behind = 0
		var neutral protocol.Controls
		if e.Body.Stance&protocol.Flying != 0 {
			neutral.Buttons = protocol.Fly
		}
		for range protocol.StepsPerTick {
			w.stepPlayer(e, neutral)
		}
		w.moved(e)
	}
	p.hurried = p.credit < lowCredit
	if p.disputed || p.hurried {
		w.emit(Event{Kind: Corrected, Entity: e})
	}
	p.credit = min(p.credit+protocol.StepsPerTick, maxCredit)
	if (w.tick+protocol.Tick(e.ID))%spawnTicks == 0 {
		w.wakeNear(e)
		if w.wild < w.config.MaxMobs {
			w.spawnNear(e)
		}
	}
	w.play(e)
}

// play is the part of a player's tick that is not movement.
func (w *World) play(e *Entity) {
	p := e.Player
	p.lived++
	if region := regionOf(e.Body.Pos.Block()); region != p.region {
		w.attend(region, 1)
		w.attend(p.region, -1)
		p.region = region
	}
	if p.arriving {
		w.arrive(e)
	}
	w.checkChest(e)
	w.catchUp(e)
	if p.dig != nil {
		w.tickDig(e)
	}
	if w.tick >= p.itUntil {
		w.setIt(e, false)
	}
	if w.survival() && !p.dead() && p.lived%protocol.TicksPerSecond == 0 {
		w.tickVitals(e)
	}
	if w.drops > 0 && !p.dead() && p.lived%pickUpTicks == 0 && w.maySave() {
		w.pickUp(e)
	}
	if p.lived%protocol.TicksPerSecond == 0 && w.maySave() {
		w.collectDebt(e)
	}
}
