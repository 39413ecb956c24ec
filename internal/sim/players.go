package sim

import "terrace.example/terrace/protocol"

// Player is the part of an entity that a client steers.
type Player struct {
	Privileges protocol.Privileges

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
}

func (c Join) apply(w *World) {
	w.add(&Entity{Kind: protocol.Player, Name: c.Name, Body: c.Body, Look: c.Look, Player: &Player{Privileges: c.Privileges, credit: firstCredit}})
}

// Steer takes a player's steps that are new, as far as its credit goes. The client repeats the rest.
type Steer struct {
	ID    protocol.EntityID
	Input *protocol.Input
}

func (c *Steer) apply(w *World) {
	e, in := w.entity(c.ID), c.Input
	if e == nil || e.Player == nil || w.paused || in.Epoch != e.Player.Epoch {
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
			w.step(e, run.Controls.Within(p.Privileges), 1)
			p.Step++
			p.credit--
			p.behind -= 16
		}
		skip = max(skip-int(run.Steps), 0)
	}
	w.moved(e)
	e.Look, p.silent = in.Look, 0
	if p.disputed = p.Step != in.Step || e.Body.Check() != in.Check; !p.disputed {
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
	if e := w.entity(c.ID); e != nil && e.Player != nil {
		e.Body = protocol.Body{Pos: c.To, Stance: e.Body.Stance & protocol.Flying}
		e.Player.resync()
		w.moved(e)
		w.emit(Event{Kind: Corrected, Entity: e})
	}
}

func (p *Player) resync() {
	p.Epoch++
	p.Agreed, p.disputed = p.Step, true
}

func (w *World) tickPlayer(e *Entity) {
	p := e.Player
	// The lag is forgotten slowly, so that only its jitter remains.
	const tick = 16 * protocol.StepsPerTick
	p.behind = min(max(p.behind+tick, -2*tick), 2*tick) * 15 / 16
	patience := max(patience, w.rate) // input comes no more often for the world running fast
	if p.silent++; p.silent > patience {
		if p.silent == patience+1 {
			p.resync()
		}
		p.behind = 0
		var neutral protocol.Controls
		if e.Body.Stance&protocol.Flying != 0 {
			neutral.Buttons = protocol.Fly
		}
		for range protocol.StepsPerTick {
			w.step(e, neutral.Within(p.Privileges), 1)
		}
		w.moved(e)
	}
	if p.hurried = p.credit < lowCredit; p.disputed || p.hurried {
		w.emit(Event{Kind: Corrected, Entity: e})
	}
	p.credit = min(p.credit+protocol.StepsPerTick, maxCredit)
	if w.wild < w.config.MaxMobs && (w.tick+protocol.Tick(e.ID))%spawnTicks == 0 {
		w.spawnNear(e)
	}
}
