package lua

import (
	"fmt"
	"strings"
	"testing"
)

var (
	usual = Budget{Instructions: 100_000, Bytes: 1 << 20}
	ample = Budget{Instructions: 10_000_000, Bytes: 64 << 20}
)

// script is a sandbox with one file, and what that has printed.
type script struct {
	*Sandbox
	printed []string
}

func newScript(source string) *script {
	s := new(script)
	s.Sandbox = New(Config{
		Folder: "mods/m", Files: map[string]string{"init.lua": source}, Seed: 1, Memory: 8 << 20,
		Print: func(line string) { s.printed = append(s.printed, line) },
	})
	return s
}

func (s *script) global(name string) Value { return s.get(s.globals, String(name)) }

// callGlobal calls the script's function f.
func (s *script) callGlobal(budget Budget) error {
	_, err := s.Call(s.global("f").(*Function), budget, nil)
	return err
}

func output(t *testing.T, source string) string {
	t.Helper()
	s := newScript(source)
	if err := s.Require("init", ample); err != nil {
		t.Fatal(err)
	}
	return strings.Join(s.printed, "\n")
}

func TestNothingReachesOutside(t *testing.T) {
	got := output(t, `
		local names = {}
		for name in pairs(_G) do names[#names + 1] = name end
		table.sort(names)
		print(unpack(names))
		print(getmetatable(""), string.dump, (pcall(require, "os")), (pcall(require, "../other/init")))`)
	want := "_G _VERSION assert error getmetatable ipairs math next pairs pcall print " +
		"rawequal rawget rawset require select setmetatable string table tonumber tostring type unpack xpcall\n" +
		"nil nil false false"
	if got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestEveryRunIsTheSame(t *testing.T) {
	got := output(t, `
		local t, order = {z = 1, [{}] = 2, a = 3, 4}, {}
		for _, v in pairs(t) do order[#order + 1] = v end
		print(table.concat(order), t, print, t, ("%s"):format({}), 0/0, -(0/0), ("%d %x"):format(1e300, 2^63))
		print(select(2, pcall(function() local none; return none[t] end)))
		print((next(_G)), (next(string)), (next(math)), math.random(1000), math.random(1000))`)
	want := "4123 table: 2 function: 3 table: 2 table: 1 nan nan 9007199254740992 20000000000000\n" +
		"mods/m/init.lua:5: attempt to index local 'none' (a nil value)\n" +
		"_G byte abs 599 90"
	if got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestRequireRunsAFileOnce(t *testing.T) {
	s := New(Config{Folder: "mods/m", Memory: 1 << 20, Files: map[string]string{
		"init.lua": "assert(require('lib.maths') == require('lib.maths') and runs == 1)\n" +
			"require('lib.maths').fail()",
		"lib/maths.lua": "runs = (runs or 0) + 1\n\nreturn {fail = function() error('here') end}",
		"unused.lua":    "not Lua",
	}})
	if err := s.Require("init", usual); err == nil || err.Error() != "mods/m/lib/maths.lua:3: here" {
		t.Errorf("got %v", err)
	}
}

func FuzzScript(f *testing.F) {
	for _, source := range hogs {
		f.Add(source)
	}
	for _, e := range unlikeLua {
		f.Add(e.source)
	}
	f.Fuzz(func(t *testing.T, source string) {
		var outcomes [2]string
		for i := range outcomes {
			s := newScript(source)
			err := s.Require("init", Budget{Instructions: 5000, Bytes: 1 << 16})
			noCrash(t, err)
			outcomes[i] = fmt.Sprint(err, s.printed, s.Used())
			if err != nil && !strings.HasPrefix(err.Error(), "mods/m") {
				t.Fatalf("an error has no place: %v", err)
			}
		}
		if outcomes[0] != outcomes[1] {
			t.Fatalf("two runs differ: %q", outcomes)
		}
	})
}
