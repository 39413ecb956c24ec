package mods

import (
	"errors"
	"slices"

	"terrace.example/terrace/internal/world/lua"
	"terrace.example/terrace/protocol"
)

// job is a call into a mod.
type job struct {
	run *lua.Function
	// args, if set, makes the arguments.
	args func() []lua.Value
	// since is when it became due.
	since protocol.Tick
	// ticket is that of the command that its results answer, if any.
	ticket uint64
	// provoked is set if a player has caused it, and leave if that was by leaving.
	provoked, leave bool
	// last is set if it is called even though its set has retired.
	last bool
	// quiet is set if it tells of a leave or a join that only a reload has caused. What it announces is left out.
	quiet bool
	// moot, if set, is asked when its turn has come. If it reports true, the job is dropped.
	moot func() bool
	// ended, if set, gets the outcome of a job that was queued. It is not called if the job is dropped.
	ended func(outcome)
}

// Tick starts the next tick, with new allowances.
func (s *Set) Tick() {
	s.tick++
	s.renewAllowances()
	for _, m := range s.mods {
		if s.tick%second == 0 {
			clear(m.changed)
		}
		if s.tick%slowTicks == 0 {
			m.review()
		}
	}
	for _, subject := range s.subjects {
		if subject.ticked != nil {
			subject.ticked(s)
		}
	}
}

// renewAllowances carries forward what was overspent, and not what was left over.
func (s *Set) renewAllowances() {
	s.turnsLeft = min(s.turnsLeft, 0) + turnAllowance
	s.vetoLeft = min(s.vetoLeft, 0) + vetoAllowance
	s.inquiryLeft = min(s.inquiryLeft, 0) + inquiryAllowance
	s.blowsLeft = min(s.blowsLeft, 0) + harmAllowance
	s.hazardsLeft = min(s.hazardsLeft, 0) + harmAllowance
}

// Due is a mod that wants a turn.
type Due struct {
	Mod int
	// Waited is how long its next call has been put off, other than by its own rates.
	Waited protocol.Tick
}

// Next returns the mod whose turn it is, if any has work and the tick allows more.
func (s *Set) Next() (Due, bool) {
	for i := 1; i <= len(s.mods) && (s.turnsLeft > 0 || s.world.Paused() || s.closing); i++ {
		m := s.mods[(s.lastTurn+i)%len(s.mods)]
		if m.effectsAreDue() {
			return Due{Mod: m.index}, true
		}
		if take, since := m.nextJob(); take != nil {
			return Due{m.index, s.tick - min(max(since, m.restsUntil), s.tick)}, true
		}
	}
	return Due{}, false
}

// Turn does a little of a mod's work: it applies effects if any are due, or else makes calls. It never
// does both, so that input passes between a long call and its effects.
func (s *Set) Turn(index int) {
	if index < 0 || index >= len(s.mods) {
		return
	}
	m, used := s.mods[index], 0
	s.lastTurn = index
	if m.effectsAreDue() {
		for used < turnLength && m.effectsAreDue() {
			used += m.applyEffects()
		}
		return // the call has paid for it
	}
	for take, _ := m.nextJob(); take != nil && used < turnLength; take, _ = m.nextJob() {
		used += take(m)
	}
	s.turnsLeft -= used
}

// nextJob returns the function that makes the call that has waited longest, or nil if there is none to make now.
func (m *mod) nextJob() (take func(*mod) int, since protocol.Tick) {
	// In the last turns, a call must not be abandoned along with an earlier one's gift to a player who has left.
	if len(m.queued) >= maxQueued || m.set.closing && len(m.queued) > 0 || m.set.paused() || m.resting() {
		return nil, 0
	}
	if m.box != nil && m.box.CensusIsBehind() && !m.set.closing {
		return (*mod).countMemory, m.set.tick
	}
	since = m.set.tick + 1
	if len(m.loads) > 0 && m.loads[0].cells.poll(m.set) {
		take, since = (*mod).finishLoad, m.loads[0].then.since
	}
	if len(m.jobs) > 0 && m.jobs[0].since < since {
		take, since = (*mod).runJob, m.jobs[0].since
	}
	if waiting := m.timers.waiting; len(waiting) > 0 && waiting[0].due < since && !m.set.closing {
		take, since = (*mod).fireTimer, waiting[0].due
	}
	return take, since
}

// countMemory takes the count of the mod's memory a slice further. That is work which its calls have caused.
func (m *mod) countMemory() int {
	cost, err := m.box.Count()
	if err != nil {
		m.stop(err)
	}
	return cost
}

// enqueue has a function called in one of the mod's next turns. It reports false, and does nothing, if the mod has
// stopped or too many calls wait.
func (m *mod) enqueue(j job) bool {
	if m.box == nil || m.set.retired || len(m.jobs) >= maxBacklog {
		return false
	}
	j.since = m.set.tick
	m.jobs = append(m.jobs, j)
	return true
}

func (m *mod) runJob() int {
	j := m.jobs[0]
	m.jobs[0], m.jobs = job{}, m.jobs[1:]
	if j.moot != nil && j.moot() {
		return callCost
	}
	out := m.call(j, callBudget)
	if j.ended != nil {
		j.ended(out)
	}
	return out.used
}

// outcome is how a call has ended.
type outcome struct {
	results []lua.Value
	// used counts its instructions.
	used int
	// If it failed, err is why, and refusal says so to a player.
	err     error
	refusal string
}

// call runs a job, and then queues its effects or undoes them.
func (m *mod) call(j job, budget lua.Budget) outcome {
	if m.set.retired && !j.last {
		m.refuse(j.ticket, Busy)
		return outcome{err: errors.New(Busy), refusal: Busy}
	}
	m.begin(j)
	results, err := m.box.Call(j.run, budget, j.args)
	return m.end(j, results, err)
}

// begin starts gathering the effects of a call.
func (m *mod) begin(j job) {
	m.join(&Effects{Author: "mod:" + m.source.Name, mod: m, ticket: j.ticket, provoked: j.provoked, quiet: j.quiet})
	if j.provoked {
		m.influence++
	}
}

// join has what the mod does next go into some effects, which may be those of another mod's call.
func (m *mod) join(e *Effects) {
	m.effects = e
	if !slices.Contains(e.makers, m) {
		e.makers = append(e.makers, m)
	}
}

// end queues the effects of a call that has returned, or undoes them.
func (m *mod) end(j job, results []lua.Value, err error) outcome {
	used := m.box.Used() + callCost
	if err != nil {
		used += failureCost
	}
	m.used += used
	if err != nil {
		return outcome{used: used, err: err, refusal: m.fail(err)}
	}
	if j.ticket != 0 {
		m.answer(results)
	}
	m.queueEffects()
	return outcome{results: results, used: used}
}
