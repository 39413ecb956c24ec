package lua

import (
	"errors"
	"strings"
	"testing"
)

// finish runs the script's f as a job, and its g, if it has one, between the stretches. It returns how many there were.
func (s *script) finish(t *testing.T, budget Budget) (stretches int, err error) {
	t.Helper()
	if err := s.Require("init", ample); err != nil {
		t.Fatal(err)
	}
	job := s.NewJob(s.global("f").(*Function))
	for ended := false; !ended && stretches < 10_000; stretches++ {
		ended, err = s.Resume(job, budget)
		if between, ok := s.global("g").(*Function); ok && !ended {
			if _, err := s.Call(between, ample, nil); err != nil {
				t.Fatal(err)
			}
		}
	}
	return stretches, err
}

func TestAJobSortsTenThousandNames(t *testing.T) {
	for _, comparison := range []string{"", ", function(a, b) return a:lower() < b:lower() end"} {
		s := newScript(`function f()
			local names = {}
			for i = 1, 10000 do names[i] = "player" .. (i * 7919 % 10007) end
			table.sort(names` + comparison + `)
			for i = 2, #names do assert(names[i - 1] < names[i]) end
			print(#names, names[1])
		end`)
		stretches, err := s.finish(t, usual)
		if err != nil || stretches < 5 || strings.Join(s.printed, "") != "10000 player1" || s.Jobs() != 0 {
			t.Errorf("after %d stretches: %v, %v", stretches, s.printed, err)
		}
	}
}

func TestWhereAJobPausesMakesNoDifference(t *testing.T) {
	const source = `function f()
		local function spread(n, ...) if n == 0 then return ... end return spread(n - 1, n, ...) end
		local counters, list = {}, {}
		for i = 1, 20 do counters[i] = function() i = i + 1 return i end end
		for round = 1, 5 do
			for _, count in ipairs(counters) do list[#list + 1] = count() * round % 17 end
			table.sort(list, function(a, b) return a > b end)
			print(select("#", spread(round * 3)), table.concat(list, " ", 1, 9), (pcall(error, round)))
		end
		return table.sort(list)
	end
	function g() local others = {3, 1, 2} table.sort(others) end`
	want := output(t, source+" f()")
	for instructions := 1000; instructions < 1100; instructions++ {
		s := newScript(source)
		stretches, err := s.finish(t, Budget{instructions, 1 << 20})
		if got := strings.Join(s.printed, "\n"); got != want || err != nil || stretches < 10 {
			t.Fatalf("%d stretches of %d give %q and %v; one call gives %q", stretches, instructions, got, err, want)
		}
	}
}

func TestOtherCallsShareAPausedJobsLocals(t *testing.T) {
	s := newScript(`function f()
		local seen = 0
		function g() seen = seen + 1 end
		local function deepen(n) if n > 0 then deepen(n - 1) end end
		while seen < 3 do deepen(400) end
		print(seen)
	end`)
	if _, err := s.finish(t, usual); err != nil || strings.Join(s.printed, "") != "3" {
		t.Error(s.printed, err)
	}
	if _, err := s.Call(s.global("g").(*Function), usual, nil); err != nil {
		t.Error(err)
	}
}

func TestAJobThatCannotPauseOrKeepsTooMuchIsEnded(t *testing.T) {
	for body, want := range map[string]Cause{
		"pcall(function() while true do end end)":                               OverBudget,
		"local kept = {} while true do kept = {kept, ('x'):rep(1e5)} end":       OverMemory,
		"local function d() local s = ('x'):rep(1e5) return s, d() end d()":     OverMemory,
		"local function d() return 1 + d() end d()":                             Thrown,
		"for i = 1, 1e5 do end error('late')":                                   Thrown,
		"table.sort({2, 1}, function() local t = {} while true do end end)":     OverBudget,
		"local t = {} for i = 1, 2e5 do t[i] = -i end table.sort(t) error('x')": OverMemory,
	} {
		s := newScript("function f() " + body + " end")
		_, err := s.finish(t, usual)
		if failure, ok := errors.AsType[*Error](err); !ok || failure.Cause != want {
			t.Errorf("%s: got %v", body, err)
		}
	}
}
