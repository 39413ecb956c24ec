package client

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/net/snapshot"
	"terrace.example/terrace/internal/world/move"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/runtime"
)

const (
	// maxBorrowed is how many steps key changes, which each start one at once, may run ahead of the clock.
	maxBorrowed = 12
	// maxCatchUp is the most time that is made up in steps after this process was held up.
	maxCatchUp = 500 * time.Millisecond
	// maxWaiters bounds the callers that wait for a step to be confirmed.
	maxWaiters = 4096
	// unnoticed is the unit in which others are told of a place.
	unnoticed = protocol.Metre / 32
)

// self is the player's own body: what the server has confirmed, and the prediction from there.
type self struct {
	id       protocol.EntityID
	mover    move.Mover
	controls protocol.Controls
	look     protocol.Look
	reply    bool // the next Input asks for the server's state at once

	epoch     protocol.Epoch
	confirmed protocol.State
	steps     []step // since the confirmed one
	body      protocol.Body
	before    protocol.Vec // where it was a step ago
	began     runtime.Time // when that step did
	nextStep  runtime.Time
	missing   missing
	ripcord   ripcord
	// sneakedInBoat is set while a Sneak that was down in a boat is held.
	sneakedInBoat bool
	// push is one that the server has told of, and that no step has taken yet.
	push protocol.Vec

	// arriving is set from a teleport until both ends have the ground and agree.
	arriving   bool
	mismatches int
	waiters    []waiter
	// These three are the memory of the latest input.
	frame   []byte
	runs    []protocol.Run
	message protocol.Input
	// sentBody is the one that it led to, and skipped is set if a turn has passed since.
	sentBody protocol.Body
	skipped  bool
}

type step struct {
	controls protocol.Controls
	push     protocol.Vec // what it took, if its controls have Pushed
	after    protocol.Body
}

type waiter struct {
	step protocol.Step
	done func(error)
}

func (s *self) start(welcome *protocol.Welcome, now runtime.Time) {
	s.id, s.look, s.nextStep = welcome.ID, welcome.Look, now
	s.mover.MaxFlySpeed = int(welcome.MaxFlySpeed)
	s.adopt(&protocol.State{Body: welcome.Body})
	if welcome.Body.Stance&protocol.Flying != 0 {
		s.controls.Buttons = protocol.Fly
	}
}

func (s *self) latest() protocol.Step { return s.confirmed.Step + protocol.Step(len(s.steps)) }

// predict takes a new step. One that meets ground which is missing at either end becomes a wait, on which
// both ends agree whatever ground they have.
func (s *self) predict(world *cells, controls protocol.Controls) {
	next := step{controls: controls, push: s.push}
	if s.push != (protocol.Vec{}) {
		next.controls.Buttons |= protocol.Pushed
	}
	s.try(world, &next)
	if next.after.Stance&protocol.Held != 0 {
		next = step{controls: controls}
		next.controls.Buttons |= protocol.Wait
		s.try(world, &next)
	} else {
		s.push = protocol.Vec{}
	}
	s.record(&next)
}

// try works out where a step leads, as the server will.
func (s *self) try(world *cells, next *step) {
	next.after = s.body
	if next.controls.Buttons&protocol.Pushed != 0 {
		move.Push(&next.after, next.push)
	}
	world.step(&s.mover, &next.after, next.controls, s.missing)
}

func (s *self) record(next *step) {
	s.before, s.body = s.body.Pos, next.after
	s.steps = append(s.steps, *next)
}

// advance takes the steps that are due.
func (c *Client) advance(now runtime.Time) {
	s, period := &c.self, c.notices.stepPeriod()
	if c.config.Spectate { // a camera ignores the world's clock
		period = protocol.StepPeriod
	}
	s.nextStep = max(s.nextStep, now.Add(-maxCatchUp))
	for s.nextStep <= now {
		s.began = s.nextStep
		s.nextStep = s.nextStep.Add(period)
		switch {
		case c.config.Spectate:
			c.camera.fly(s)
		case c.mayStep():
			s.predict(&c.cells, c.nextControls())
		default:
			s.before = s.body.Pos
		}
	}
}

// nextControls returns those of the next step: what the server will make of the ones that are held, or the glider's.
func (c *Client) nextControls() protocol.Controls {
	if c.play.vitals.Health == 0 {
		return protocol.Controls{}
	}
	held := c.self.controls.Within(c.notices.rights.Privileges)
	held.Buttons &^= protocol.Glide | protocol.Pushed
	held.Buttons = c.self.withoutSpentSneak(held.Buttons)
	if c.glides(held) {
		return c.self.look.Gliding()
	}
	return held
}

// withoutSpentSneak leaves out a Sneak that has been held since it ended a ride in a boat, as it would go on to dive
// under the hull.
func (s *self) withoutSpentSneak(keys protocol.Buttons) protocol.Buttons {
	inBoat := s.body.Ride == protocol.InBoat
	s.sneakedInBoat = keys&protocol.Sneak != 0 && (inBoat || s.sneakedInBoat)
	if s.sneakedInBoat && !inBoat {
		return keys &^ protocol.Sneak
	}
	return keys
}

func (c *Client) mayStep() bool {
	return len(c.self.steps) < protocol.MaxUnconfirmedSteps && !c.notices.clock.Paused && c.link.lost() == nil
}

// Steer sets the controls, which are held until the next call. It starts a step with them and
// sends it at once. Done, if set, is told when the server's state after that step has arrived, or
// why there will be no such step; a move that is refused leaves the controls as they were.
//
// If a glider is worn, Jump opens it in a fall, [Client.Face] steers it, and Sneak closes it. Sneak also leaves a boat.
// A spectator's moves need no server, so its done is told at once.
func (c *Client) Steer(controls protocol.Controls, done func(error)) {
	if c.config.Spectate {
		c.Veer(controls)
		if done != nil {
			done(nil)
		}
		return
	}
	if err := c.steer(controls, done); err != nil && done != nil {
		done(err)
	}
}

func (c *Client) steer(controls protocol.Controls, done func(error)) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	s, now, period := &c.self, c.rt.Now(), c.notices.stepPeriod()
	c.advance(now)
	if done != nil {
		switch err := c.unreachable(); {
		case err != nil:
			return err
		case c.notices.clock.Paused:
			return ErrPaused
		case controls != controls.Within(c.notices.rights.Privileges):
			return errors.New("you do not have the fly privilege")
		case len(s.waiters) >= maxWaiters:
			return fmt.Errorf("%d moves are already waiting for the server", maxWaiters)
		}
		s.waiters = append(s.waiters, waiter{s.latest() + 1, done})
	}
	s.controls = controls
	s.reply = true
	if s.nextStep.Sub(now) <= maxBorrowed*period && c.mayStep() {
		s.predict(&c.cells, c.nextControls())
		// Half of it shows at once, so that the very next frame has moved.
		s.began = now.Add(-s.nextStep.Sub(now) - period)
		s.nextStep = s.nextStep.Add(period)
		c.sendInput(true)
	}
	return nil
}

// Veer sets the controls as [Client.Steer] does, but they go with the next batch. It is for the
// stream of small changes that turning the head makes.
func (c *Client) Veer(controls protocol.Controls) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.advance(c.rt.Now())
	c.self.controls = controls
}

// Face sets where the head points.
func (c *Client) Face(look protocol.Look) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.self.look = look
}

// Self is the player.
type Self struct {
	ID protocol.EntityID
	// Confirmed is the server's last word, and Predicted what the steps since then lead to.
	Confirmed, Predicted protocol.Body
	// Pos is where to draw it now, in metres: part of the way through a step.
	Pos  [3]float64
	Look protocol.Look
	// Creature is the players' row of the server's table, as in an [Entity].
	Creature *game.Creature
}

// Self returns the player as of now.
func (c *Client) Self() Self {
	c.mu.Lock()
	defer c.mu.Unlock()
	s, now := &c.self, c.rt.Now()
	c.advance(now)
	left := float64(s.nextStep.Sub(now)) / float64(s.nextStep.Sub(s.began))
	pos := s.body.Pos.Metres()
	for axis := range pos {
		pos[axis] -= left * (s.body.Pos[axis] - s.before[axis]).Metres()
	}
	return Self{s.id, s.confirmed.Body, s.body, pos, s.look, c.link.content.Creature(protocol.Player)}
}

// input returns every step that is not yet confirmed. It is valid until the next call.
func (s *self) input(mirror *snapshot.Mirror) *protocol.Input {
	s.runs = s.runs[:0]
	for _, step := range s.steps {
		if last := len(s.runs) - 1; last >= 0 && s.runs[last].Controls == step.controls {
			s.runs[last].Steps++
		} else {
			s.runs = append(s.runs, protocol.Run{Steps: 1, Controls: step.controls})
		}
	}
	s.message = protocol.Input{
		Epoch: s.epoch, Step: s.latest(), Runs: s.runs, Check: s.body.Check(), Look: s.look, Reply: s.reply,
	}
	s.sentBody, s.skipped = s.body, false
	s.message.Ack, s.message.Earlier = mirror.Ack()
	return &s.message
}

// foreseen reports whether the body has gone straight on since input was last sent. The server shows the others
// just that while it hears nothing, so this turn's input can wait for the next.
func (s *self) foreseen() bool {
	last := &s.message
	if s.skipped || s.reply || s.arriving || len(s.waiters) > 0 || last.Epoch != s.epoch || last.Look != s.look {
		return false
	}
	steps, sent, now := protocol.Length(s.latest()-last.Step), &s.sentBody, &s.body
	x := now.Pos[0] - sent.Pos[0] - steps*sent.Velocity[0]
	y := now.Pos[1] - sent.Pos[1]
	z := now.Pos[2] - sent.Pos[2] - steps*sent.Velocity[2]
	alike := now.Stance == sent.Stance && now.Ride == sent.Ride
	return max(x, -x, y, -y, z, -z) <= unnoticed && alike && steps <= protocol.StepsPerTick+1
}

// adopt starts afresh from the server's word.
func (s *self) adopt(state *protocol.State) {
	s.epoch, s.confirmed = state.Epoch, *state
	s.body, s.before = state.Body, state.Body.Pos
	s.steps = s.steps[:0]
	s.missing = missingIn(state)
	s.push = state.Push
	s.arriving = true
	for i := range s.waiters {
		s.waiters[i].step = state.Step + 1
	}
}

// confirm moves the confirmed state on by some steps, to what was predicted.
func (s *self) confirm(steps int) {
	if steps > 0 {
		s.confirmed.Step += protocol.Step(steps)
		s.confirmed.Body = s.steps[steps-1].after
		s.steps = slices.Delete(s.steps, 0, steps)
	}
}

// agree takes the server's word that the prediction for a step was right.
func (s *self) agree(epoch protocol.Epoch, step uint16) {
	if steps := int(step - uint16(s.confirmed.Step)); epoch == s.epoch && steps > 0 && steps <= len(s.steps) {
		s.confirm(steps)
		const supported = protocol.OnGround | protocol.Flying | protocol.Swimming
		body := &s.confirmed.Body
		if body.Stance&protocol.Held == 0 && (body.Stance&supported != 0 || body.Ride == protocol.OnGlider) {
			s.arriving = false
		}
	}
}

// correct takes the server's state, and predicts again from it if that differs.
func (s *self) correct(state *protocol.State, world *cells) {
	if int8(state.Epoch-s.epoch) > 0 {
		s.adopt(state)
		return
	}
	steps := state.Step - s.confirmed.Step
	if state.Epoch != s.epoch || steps > protocol.Step(len(s.steps)) {
		return
	}
	s.confirm(int(steps))
	s.missing = missingIn(state)
	taken := slices.ContainsFunc(s.steps, func(s step) bool { return s.controls.Buttons&protocol.Pushed != 0 })
	if !taken && state.Push != (protocol.Vec{}) {
		s.push = state.Push
	}
	if s.confirmed.Body == state.Body {
		return
	}
	if !s.arriving {
		s.mismatches++
	}
	again := s.steps
	s.confirmed.Body = state.Body
	s.body, s.before = state.Body, state.Body.Pos
	s.steps = s.steps[:0]
	for _, step := range again {
		s.try(world, &step)
		s.record(&step)
	}
}

func (s *self) takeConfirmed() []waiter {
	n := 0
	for n < len(s.waiters) && int32(s.confirmed.Step-s.waiters[n].step) >= 0 {
		n++
	}
	confirmed := s.waiters[:n:n]
	s.waiters = s.waiters[n:]
	return confirmed
}
