package mods

import "testing"

func startJob(t *testing.T, body string) *rig {
	r := start(t, `terrace.add_command{name = "go", run = function() id = terrace.job(function() `+body+` end) end}
		terrace.add_command{name = "halt", run = function() terrace.cancel(id) end}
		terrace.add_command{name = "falter", run = function() terrace.cancel(id) terrace.job(print) error("no") end}
		terrace.add_command{name = "result", run = function() return tostring(terrace.get("result")) end}`)
	r.command("", "go")
	return r
}

func TestOtherCallsRunWhileAJobSorts(t *testing.T) {
	r := startJob(t, `local names = {}
		for i = 1, 10000 do names[i] = "p" .. (i * 7919 % 10007) end
		table.sort(names)
		terrace.set("result", names[10000])`)
	r.pass(2)
	r.has(r.command("", "result"), "nil")
	r.pass(2 * second)
	r.has(r.command("", "result"), "p9999")
}

func TestAJobPausesBeforeItPassesTheLimitsOfACall(t *testing.T) {
	r := startJob(t, `for i = 1, 200 do terrace.tell("ada", "") end
		for i = 1, 200 do terrace.set_block(32 * i, 0, 0, "stone") end
		terrace.set("result", "done")`)
	r.pass(2 * second)
	r.has(r.command("", "result"), "done")
}

func TestAJobRestsAndIsCancelled(t *testing.T) {
	r := startJob(t, `for i = 1, 100 do terrace.set("result", i) terrace.rest(1) end`)
	r.pass(2*second + 2)
	r.has(r.command("", "falter"), "no")
	r.has(r.command("", "result"), "3")
	r.pass(second)
	r.command("", "halt")
	r.pass(3 * second)
	r.has(r.command("", "result"), "4")
	if jobs := r.mods[0].box.Jobs(); jobs != 0 {
		t.Errorf("%d jobs are left", jobs)
	}
}

func TestAnErrorEndsAJobAndUndoesOnlyItsLastStretch(t *testing.T) {
	for body, want := range map[string]string{
		`error("late")`:                           "late",
		`assert(pcall(terrace.rest))`:             "only a job can rest",
		`for i = 1, 8 do terrace.job(print) end`:  "at most 8 jobs",
		`pcall(function() while true do end end)`: "one call ran more than",
	} {
		r := startJob(t, `terrace.set("result", 1) terrace.rest() terrace.set("result", 2) `+body)
		r.pass(5)
		r.has(r.command("", "result"), "1")
		if failures := r.reported(Failed); len(failures) != 1 || len(r.mods[0].timers.waiting) != 0 {
			t.Errorf("%s: %+v", body, failures)
		} else {
			r.has(failures[0].Text, want)
		}
	}
}

func TestAJobDoesNotMakeItsModSlow(t *testing.T) {
	r := startJob(t, "while true do end")
	r.pass(2 * slowTicks)
	if warnings := r.reported(Slow); len(warnings) > 0 {
		t.Error(warnings)
	}
}
