package mods

import (
	"slices"

	"terrace.example/terrace/internal/world/lua"
)

// Busy is the reason for a refusal when mods cannot keep up.
const Busy = "the server's mods are busy; try again"

const tooLarge = "that is more than the server's mods can check; try something smaller"

// Guards reports whether any mod has a say in a kind of event.
func (s *Set) Guards(kind Kind) bool {
	return slices.ContainsFunc(s.mods, func(m *mod) bool { return m.guarded.has(kind) })
}

// Before asks each mod in order whether some things may happen. It returns the reason of the first that objects or
// fails, or nothing. The world does not change meanwhile. For more than a few things, use an [Inquiry].
func (s *Set) Before(happenings ...Happening) string {
	q := Inquiry{Questions: happenings}
	// What has begun may overdraw the allowance, so that a deed is not cut off halfway.
	most := vetoAllowance
	if s.vetoLeft <= 0 {
		most = 0
	}
	done := s.ask(&q, most)
	s.spendOnVetoes(q.used)
	if !done {
		return Busy
	}
	return q.Refusal
}

func (s *Set) spendOnVetoes(used int) {
	if !s.world.Paused() { // while paused, no tick would renew the allowance
		s.vetoLeft -= used
	}
}

// callAtOnce calls a function with a veto's budget, while a player waits for the answer.
func (m *mod) callAtOnce(run *lua.Function, args func() []lua.Value) outcome {
	m.set.asking = true
	defer func() { m.set.asking = false }()
	return m.call(job{run: run, args: args, provoked: true}, vetoBudget)
}

// askVeto calls one of the mod's vetoes for something, by its place among those for that kind.
func (m *mod) askVeto(i int, h *Happening) outcome {
	return m.callAtOnce(m.vetoes[h.Kind][i], func() []lua.Value { return m.argsOf(*h) })
}

// consult calls a function at once, as a veto is, while a player waits. It returns the results, and why the function
// refuses, if it does. The call's effects are applied in a later turn.
func (m *mod) consult(run *lua.Function, args func() []lua.Value) (results []lua.Value, refusal string) {
	s := m.set
	switch {
	case m.box == nil:
		return nil, m.stopped()
	case s.vetoLeft <= 0 || m.swamped():
		return nil, Busy
	}
	out := m.callAtOnce(run, args)
	s.spendOnVetoes(out.used)
	if reason, refused := m.objection(out.results); refused {
		return out.results, reason
	}
	return out.results, out.refusal
}

// Inquiry is the asking of all mods about every block of a large deed, which may take several ticks. Inquiries
// have an allowance of their own, so they never keep anyone from digging, talking or joining.
type Inquiry struct {
	Questions []Happening
	// Refusal is the outcome, or nothing if all is allowed.
	Refusal string

	// These say which veto is the next to call.
	question, mod, veto int
	used                int
}

// Pursue takes an inquiry as far as this tick allows, and reports whether it is over.
func (s *Set) Pursue(q *Inquiry) bool {
	before := q.used
	done := s.ask(q, before+s.inquiryLeft)
	s.inquiryLeft -= q.used - before
	if !done && q.used >= inquiryBudget {
		q.Refusal = tooLarge
		return true
	}
	return done
}

// ask calls vetoes until the inquiry is over, which it reports, or has used most instructions.
func (s *Set) ask(q *Inquiry, most int) bool {
	for q.question < len(q.Questions) && q.Refusal == "" {
		h := &q.Questions[q.question]
		if q.mod == len(s.mods) {
			q.question++
			q.mod = 0
			continue
		}
		m := s.mods[q.mod]
		excused := h.inFill && !m.judgesBlocksOnly()
		if !excused {
			q.Refusal = m.bars(h)
		}
		switch {
		case q.Refusal != "":
		case excused || q.veto >= len(m.vetoes[h.Kind]):
			q.mod++
			q.veto = 0
		case q.used >= most:
			return false
		default:
			out := m.askVeto(q.veto, h)
			q.veto++
			q.used += out.used
			q.Refusal = out.refusal
			if reason, refused := m.objection(out.results); refused {
				q.Refusal = reason
			}
		}
	}
	return true
}

// judgesBlocksOnly reports whether a mod protects single blocks, and knows nothing of fills.
func (m *mod) judgesBlocksOnly() bool {
	return (m.guarded.has(Dig) || m.guarded.has(Place)) && !m.guarded.has(Fill)
}

// bars returns why a mod refuses something without being called, or nothing.
func (m *mod) bars(h *Happening) string {
	switch {
	case m.box == nil && m.guarded.has(h.Kind) && !h.Admin:
		return "the mod " + m.source.Name + " has stopped; until it is mended, only an admin may " + h.Kind.verb()
	case len(m.vetoes[h.Kind])+len(m.listeners[h.Kind]) > 0 && m.swamped():
		return Busy
	}
	return ""
}

// verb returns what a player does, to follow "may".
func (k Kind) verb() string {
	switch k {
	case Use, Open, Tend, Strike:
		return kindNames[k] + " that"
	}
	return kindNames[k]
}

// swamped reports whether so much of the mod's work waits that players may add no more to it.
func (m *mod) swamped() bool {
	last := len(m.queued) - 1
	return len(m.jobs)+len(m.queued) >= maxBacklog || last >= 0 && m.queued[last].notBefore > m.set.tick+maxDelay
}

// objection reports whether a call's results are false and perhaps a reason, which is how a mod refuses.
func (m *mod) objection(results []lua.Value) (reason string, refused bool) {
	if len(results) == 0 || results[0] != lua.Bool(false) {
		return "", false
	}
	reason = textOf(results[1:])
	if reason == "" {
		reason = "the mod " + m.source.Name + " does not allow that"
	}
	return reason, true
}
