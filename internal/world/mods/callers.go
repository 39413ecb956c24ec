package mods

import (
	"slices"

	"terrace.example/terrace/protocol"
)

// Caller is a player's request that a call into a mod answers: a use, or an answer to a form. They are told that it
// is done only once the call's effects are saved.
type Caller struct {
	Player  protocol.EntityID
	Request protocol.RequestID
	// Refusal is what the call has returned, if it refused.
	Refusal string

	mod             *mod
	begun, answered bool
}

// owe notes a request that the mod is to answer.
func (m *mod) owe(player protocol.EntityID, request protocol.RequestID) *Caller {
	c, state := &Caller{Player: player, Request: request, mod: m}, &m.set.hooks
	state.callers = append(state.callers, c)
	state.owed[player]++
	return c
}

// Owes returns how many of a player's requests mods have yet to answer.
func (s *Set) Owes(player protocol.EntityID) int { return s.hooks.owed[player] }

// begin makes the call under way the one that answers.
func (c *Caller) begin() {
	c.begun = true
	e := c.mod.effects
	e.Upkeep = append(e.Upkeep, BlockOrder{Kind: AnswerCaller, Caller: c})
}

// end acts on the outcome of an on_use, whose effects have yet to be applied.
func (c *Caller) end(e *Effects, out outcome) {
	if out.err != nil {
		c.answer(out.refusal)
		return
	}
	c.Refusal, _ = c.mod.objection(out.results)
	e.onRevert(func() { c.answer("something changed meanwhile; try again") })
}

// Claim reports whether the request is still to be answered. If so, that is now up to whoever has asked.
func (c *Caller) Claim() bool {
	if c.answered {
		return false
	}
	c.answered = true
	owed := c.mod.set.hooks.owed
	owed[c.Player]--
	if owed[c.Player] == 0 {
		delete(owed, c.Player)
	}
	return true
}

// answer tells the player at once why their request is refused or, with no refusal, that it is done.
func (c *Caller) answer(refusal string) {
	if claimed := c.Claim(); claimed {
		c.mod.set.world.Answer(c.Player, c.Request, refusal)
	}
}

// sweepCallers refuses the requests whose calls were dropped, as when their mod stopped, and forgets those answered.
func (s *Set) sweepCallers() {
	s.hooks.callers = slices.DeleteFunc(s.hooks.callers, func(c *Caller) bool {
		switch m := c.mod; {
		case c.begun || len(m.jobs) > 0:
		case m.box == nil:
			c.answer(m.stopped())
		default:
			c.answer(Busy)
		}
		return c.answered
	})
}
