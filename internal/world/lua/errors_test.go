package lua

import (
	"errors"
	"slices"
	"strings"
	"testing"
)

func checkErrors(t *testing.T, cases [][2]string) {
	t.Helper()
	for _, c := range cases {
		source, want := c[0], "mods/m/init.lua:"+c[1]
		if err := newScript(source).Require("init", usual); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%.60q gave %v, want %s", source, err, want)
		}
	}
}

func TestErrorsNameFileAndLine(t *testing.T) {
	checkErrors(t, [][2]string{
		{"\nerror('boom')", "2: boom"},
		{"\n\nerror({})", "3: it threw a table"},
		{"\nerror('bare', 0)", "2: bare"},
		{"\nassert(false, 'no')", "2: no"},
		{"\nreturn ('x'):rep({})", "2: bad argument #1 to 'rep' (number expected, got table)"},
		{"\nstring.rep()", "2: bad argument #1 to 'rep' (string expected, got no value)"},
		{"\ntable.sort({1, 'a'})", "2: attempt to compare string with number"},
		{"\nrequire('lib.none')", `2: module "lib.none" not found: there is no mods/m/lib/none.lua`},
		{"\nrequire('init')", `2: module "init" requires itself`},
	})
}

func TestErrorsNameTheVariable(t *testing.T) {
	checkErrors(t, [][2]string{
		{"prnt(1)", "1: attempt to call global 'prnt' (a nil value)"},
		{"\nos.exit()", "2: attempt to index global 'os' (a nil value)"},
		{"local t\nt.x = 1", "2: attempt to index local 't' (a nil value)"},
		{"local t\nreturn 'a' .. t", "2: attempt to concatenate local 't' (a nil value)"},
		{"local n = {}\nlocal function f() return 1 + n end f()", "2: attempt to perform arithmetic on upvalue 'n'"},
		{"return #math.none", "1: attempt to get length of field 'none' (a nil value)"},
		{"math:none()", "1: attempt to call method 'none' (a nil value)"},
	})
}

func TestSourceThatIsNotLuaIsRefusedAtItsLine(t *testing.T) {
	checkErrors(t, [][2]string{
		{"x = 1\ny = = 2", "2: unexpected symbol near '='"},
		{"if x then\n\ny = 1\n", "4: 'end' expected (to close 'if' at line 1) near '<eof>'"},
		{"x = 'a\n'", "1: unfinished string"},
		{"\nx = [[a\n", "2: unfinished long string"},
		{"x = 0xg", "1: malformed number near '0x'"},
		{"(x) = 1", "1: syntax error near '='"},
		{"return 1\nx = 2", "2: '<eof>' expected near 'x'"},
		{"function f() return ... end", "1: cannot use '...' outside a vararg function"},
		{"\nbreak", "2: no loop to break"},
		{"while x do local function f() break end end", "1: no loop to break"},
		{"do ::a:: end goto a", "1: no visible label 'a'"},
		{"::a:: ::a::", "1: label 'a' is defined twice"},
		{"goto a local x ::a:: print(x)", "1: goto a jumps into the scope of local 'x'"},
		{"repeat goto a local x ::a:: until x", "1: goto a jumps into the scope of local 'x'"},
		{strings.Repeat("local x ", maxLocals+1), "1: a function has more than 250 locals"},
	})
}

func failure(t *testing.T, err error) *Error {
	t.Helper()
	e, ok := errors.AsType[*Error](err)
	if !ok {
		t.Fatalf("got %v, want an *Error", err)
	}
	return e
}

func TestAnErrorCarriesATraceback(t *testing.T) {
	err := newScript(`local t = {}
		function t:inner() error("boom") end
		local function last() t:inner() end
		local function outer() return last() end
		outer()`).Require("init", usual)
	want := []string{
		"in builtin 'error'",
		"mods/m/init.lua:2: in function 'inner'",
		"mods/m/init.lua:3: in the function at line 3",
		"(tail calls)",
		"mods/m/init.lua:5: in main chunk",
		"in builtin 'require'",
	}
	if e := failure(t, err); !slices.Equal(e.Traceback, want) || e.Cause != Thrown {
		t.Errorf("got cause %d and\n%s", e.Cause, strings.Join(e.Traceback, "\n"))
	}
}

func TestALongTracebackLosesItsMiddle(t *testing.T) {
	e := failure(t, newScript("local function f() f() end f()").Require("init", ample))
	if len(e.Traceback) != 16 || e.Traceback[10] != "(19985 more calls)" {
		t.Errorf("got\n%s", strings.Join(e.Traceback, "\n"))
	}
}

func TestAPanicInABuiltinFailsOnlyThatCall(t *testing.T) {
	s := newScript("function f() pcall(host.crash) end")
	s.Define("host", []Builtin{{"crash", func(Args) int { panic("oops") }}})
	if err := s.Require("init", usual); err != nil {
		t.Fatal(err)
	}
	if e := failure(t, s.callGlobal(usual)); e.Message != "mods/m/init.lua:1: "+ownFault+": oops" {
		t.Errorf("got %v", e)
	}
}

// The budget runs out at every place in turn, and what the script kept must still be whole.
func TestASandboxWorksAfterACallIsCutShort(t *testing.T) {
	s := newScript(`
		local kept, closures, n = {}, {}, 0
		function f()
			for i = 1, 40 do
				local own = {i}
				closures[i] = function() return own[1] end
				n = n + 1
				kept["k" .. n] = n
				kept["k" .. n - 12], kept[i] = nil, i % 3 > 0 and i or nil
				pcall(error, table.concat(own))
			end
			error("done")
		end
		function check()
			for i, closure in ipairs(closures) do assert(closure() == i) end
			for key, value in pairs(kept) do assert(kept[key] == value) end
		end`)
	if err := s.Require("init", usual); err != nil {
		t.Fatal(err)
	}
	for instructions := 0; instructions < 20_000; instructions += 1 + instructions/50 {
		for _, budget := range []Budget{{instructions, usual.Bytes}, {usual.Instructions, instructions}} {
			if e := failure(t, s.callGlobal(budget)); e.Cause != OverBudget && !strings.HasSuffix(e.Message, "done") {
				t.Fatalf("%v: %v", budget, e)
			}
			if _, err := s.Call(s.global("check").(*Function), ample, nil); err != nil {
				t.Fatalf("after %v: %v", budget, err)
			}
		}
	}
}
