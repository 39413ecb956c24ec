package sim

import (
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// Refill lets every player take more steps. It follows the time that has passed and not the ticks, so that
// late ticks hold nobody up.
type Refill struct{ Steps int }

func (c Refill) apply(w *World) { w.refilled += int64(c.Steps) }

// topUp adds to a player's credit what has been refilled since it was last looked at.
func (w *World) topUp(p *Player) {
	p.credit = int(min(int64(p.credit)+w.refilled-p.refilled, maxCredit))
	p.refilled = w.refilled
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
	w.topUp(p)
	if int(fresh) > p.credit+maxBacklog {
		p.resync()
		w.emit(Event{Kind: Corrected, Entity: e})
		return
	}
	skip, before := int(total-fresh), p.Step
	for _, run := range in.Runs {
		for range min(int(run.Steps)-skip, p.credit) {
			w.stepPlayer(e, run.Controls, p.Step == before)
			p.Step++
			p.credit--
			p.behind -= 16
		}
		skip = max(skip-int(run.Steps), 0)
	}
	w.moved(e)
	w.findMissing(e)
	e.Look = in.Look
	p.silent = 0
	p.disputed = p.Step != in.Step || e.Body.Check() != in.Check
	if !p.disputed {
		p.Agreed = p.Step
	}
	overruled := w.endSteps(e)
	if overruled || in.Reply && p.Step != before {
		w.emit(Event{Kind: Corrected, Entity: e})
	}
}

// stepPlayer takes one of a run of a player's steps. The dead only fall.
func (w *World) stepPlayer(e *Entity, controls protocol.Controls, first bool) {
	if e.Player.dead() {
		controls = protocol.Controls{Buttons: controls.Buttons & (protocol.Wait | protocol.Glide | protocol.Pushed)}
	}
	if e.Player.sleep.on && (controls.X != 0 || controls.Z != 0 || controls.Buttons&protocol.Jump != 0) {
		w.getUp(e)
	}
	if controls.Buttons&protocol.Pushed != 0 {
		e.takePush()
	}
	controls = e.Player.rationWaits(controls.Within(e.Player.Privileges))
	if e.Body.Ride != protocol.OnFoot || controls.Buttons&protocol.Glide != 0 {
		w.stepRider(e, controls)
		return
	}
	if first {
		w.step(e, controls, 1)
	} else {
		w.mover.StepOn(&w.ground, &e.Body, e.species.size(), controls, 1)
	}
	if e.Player.survival() {
		w.land(e)
	}
}

// rationWaits returns the controls, less a wait that would let a client hang in the air for good. Waits are free
// in flight, and for ground that is missing here. Any other step earns one back. A wait would also cancel a push, so
// there is none just after one.
func (p *Player) rationWaits(controls protocol.Controls) protocol.Controls {
	switch {
	case controls.Buttons&protocol.Wait == 0:
		p.waits = max(p.waits-1, 0)
	case controls.Buttons&protocol.Fly != 0 || p.missing != 0:
	case p.waits < maxWaits && !p.isReeling():
		p.waits++
	default:
		controls.Buttons &^= protocol.Wait
	}
	return controls
}

// findMissing notes the placeholders that a player is about to meet, so that its client can wait for them too.
func (w *World) findMissing(e *Entity) {
	e.Player.missing = 0
	if w.placeholders == 0 {
		return
	}
	low, high, steps := e.Body.Pos, e.Body.Pos, protocol.Length(warningSteps)
	if e.Body.Ride == protocol.OnGlider {
		steps = gliderWarningSteps
	}
	for axis, v := range e.Body.Velocity {
		low[axis] += min(v*steps, 0) - warningMargin
		high[axis] += max(v*steps, 0) + warningMargin
	}
	first, last, centre := low.Block().Cell(0), high.Block().Cell(0), e.Body.Pos.Block().Cell(0)
	w.ground = footing{w, &e.recent}
	for y := first.Y; y <= last.Y; y++ {
		for z := first.Z; z <= last.Z; z++ {
			for x := first.X; x <= last.X; x++ {
				if pos := (terrain.CellPos{X: x, Y: y, Z: z}); pos.InWorld() && w.ground.Ground(pos) == nil {
					e.Player.missing |= protocol.Neighbour(centre, pos)
				}
			}
		}
	}
}

// State returns what a player's client is told of its body.
func (e *Entity) State() protocol.State {
	p := e.Player
	return protocol.State{
		Epoch: p.Epoch, Step: p.Step, Body: e.Body, Hurried: p.hurried, Missing: p.missing,
		Push: p.riding.pushes.offered,
	}
}

// NeedsState reports whether the player's snapshot must carry its state: the client has its body wrong, is
// running ahead, is about to meet ground that has not arrived here, or has a push to take.
func (p *Player) NeedsState() bool {
	return p.disputed || p.hurried || p.missing != 0 || p.riding.pushes.waiting()
}

func (p *Player) resync() {
	p.Epoch++
	p.Agreed = p.Step
	p.disputed = true
}

// tickSteps is the part of a player's tick that is movement. It steps a player that has gone silent, unless they are
// gliding: nobody could steer, so they hang where they are.
func (w *World) tickSteps(e *Entity) {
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
		if p.riding.pushes.waiting() {
			e.takePush()
		}
		for i := 0; i < protocol.StepsPerTick && e.Body.Ride != protocol.OnGlider; i++ {
			w.stepPlayer(e, neutral, i == 0)
		}
		w.moved(e)
	}
	if p.missing != 0 {
		w.findMissing(e)
	}
	w.topUp(p)
	p.hurried = p.credit < lowCredit
}
