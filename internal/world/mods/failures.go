package mods

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"terrace.example/terrace/internal/text/names"
	"terrace.example/terrace/internal/world/lua"
)

// fail undoes the call under way, and returns what to tell whoever waits for it. The mod goes on, unless it
// has passed its memory.
func (m *mod) fail(cause error) string {
	if passedMemory(cause) {
		m.stop(cause)
		return m.stopped()
	}
	reason := "the mod " + m.source.Name + " failed: " + cause.Error()
	m.undoCall(reason)
	m.complain(reportOf(Failed, cause))
	return reason
}

func passedMemory(err error) bool {
	thrown, ok := errors.AsType[*lua.Error](err)
	return ok && thrown.Cause == lua.OverMemory
}

// undoCall takes back all that the call under way has asked of the server, and fails its command.
func (m *mod) undoCall(reason string) {
	e := m.effects
	m.effects = nil
	e.revert()
	for _, maker := range e.makers {
		maker.undoTimers()
		maker.loads = slices.Delete(maker.loads, len(maker.loads)-maker.newLoads, len(maker.loads))
		maker.newLoads = 0
	}
	m.refuse(e.ticket, reason)
}

func reportOf(kind ReportKind, cause error) Report {
	r := Report{Kind: kind, Text: names.Printable(cause.Error())}
	if thrown, ok := errors.AsType[*lua.Error](cause); ok {
		r.Traceback = names.Printable(strings.Join(thrown.Traceback, "; "))
	}
	return r
}

// complain reports a failure, unless there have been too many of late. The next report says how many were left out.
func (m *mod) complain(r Report) {
	if m.complaints.isOverdrawn(m.set.tick) {
		m.unreported++
		return
	}
	m.complaints.spend(m.set.tick, complaintRate, 1)
	r.Mod = m.index
	r.LeftOut = m.unreported
	m.unreported = 0
	m.set.reports = append(m.set.reports, r)
}

// streak is how a repeating timer has been failing. A mod is stopped for it only if no player can be the cause,
// or else a player could switch the mod off.
type streak struct {
	failures int
	// influence is the mod's as of the timer's start, or its last call that worked.
	influence int
	// excused is set if a player had an influence on the mod between then and the first failure.
	excused bool
}

// judge notes how a repeating timer's call has ended, and stops the mod if it keeps failing by itself.
func (m *mod) judge(t *timer, failure error) {
	if failure == nil {
		t.streak = streak{influence: m.influence}
		return
	}
	if t.streak.failures == 0 {
		t.streak.excused = t.provoked || t.streak.influence != m.influence
	}
	t.streak.failures++
	if t.streak.failures == maxFailures && !t.streak.excused {
		m.stop(fmt.Errorf("%w (a timer failed %d times in a row)", failure, maxFailures))
	}
}

// stop ends a mod for good. What the call under way did is undone, and what earlier ones did stands.
// The events that it had vetoes for stay guarded.
func (m *mod) stop(cause error) {
	report := reportOf(Stopped, cause)
	m.fault = report.Text
	report.Mod = m.index
	report.Guarded = m.guarded
	m.set.reports = append(m.set.reports, report)
	if m.effects != nil {
		m.undoCall(m.stopped())
	}
	for _, j := range m.jobs {
		m.refuse(j.ticket, m.stopped())
	}
	m.dropLoads(m.stopped())
	for _, subject := range m.set.subjects {
		if subject.stopped != nil {
			subject.stopped(m)
		}
	}
	*m = mod{
		set: m.set, index: m.index, source: m.source, fault: m.fault, guarded: m.guarded,
		data: m.data, circle: m.circle, used: m.used, usedBefore: m.used,
	}
}

func (m *mod) stopped() string { return "the mod " + m.source.Name + " has stopped: " + m.fault }

func (m *mod) dropLoads(reason string) {
	for _, l := range m.loads {
		l.cells.release(m.set.world)
		m.refuse(l.then.ticket, reason)
	}
	m.loads = nil
}
