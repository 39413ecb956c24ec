package lua

import (
	"runtime"
	"strings"
	"testing"
)

func liveHeap() int {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

// keeperPrelude has enough for a census to take many calls.
const keeperPrelude = "local kept, n, lookup = {}, 0, {} " +
	"for row = 1, 20 do lookup[row] = {} for i = 1, 1000 do lookup[row][i] = i end end "

func newKeeper(t *testing.T, body string) *script {
	s := newScript(keeperPrelude + "\nfunction f() local _ = lookup " + body + " end")
	if err := s.Require("init", ample); err != nil {
		t.Fatal(err)
	}
	return s
}

func TestGrowthAcrossCallsIsStoppedNearTheLimit(t *testing.T) {
	const text = "('x'):rep(1e5)"
	for name, body := range map[string]string{
		"strings":       "kept[#kept + 1] = " + text,
		"spaces":        "for _ = 1, 500 do kept[#kept + 1] = (' '):rep(128) end",
		"numbers":       "for _ = 1, 5000 do kept[#kept + 1] = 0.5 + #kept end",
		"keys":          "for _ = 1, 500 do n = n + 1 kept['k' .. n] = true end",
		"list":          "for _ = 1, 500 do kept = {kept} end",
		"empty records": "for _ = 1, 500 do kept = {kept, a = nil, b = nil, c = nil, d = nil, e = nil} end",
		"closures":      "for _ = 1, 500 do local before = kept kept = function() return before end end",
		"metatables":    "for _ = 1, 500 do kept = setmetatable({}, kept) end",
		"iterators":     "kept[#kept + 1] = " + text + ":gmatch('x')",
		"string keys":   "string[#string + 1] = " + text,
		"failing calls": "kept[#kept + 1] = " + text + " error('no')",
		"removed keys":  "local t, k = {live = 1}, " + text + " t[k] = 1 t[k] = nil kept[#kept + 1] = t",

		"moving between slots":  "local old = kept kept = {{old[1], " + text + "}} old[1] = nil",
		"moving between fields": "local old = kept kept = {x = {old.x, " + text + "}} old.x = false",
		"moving between keys": "local old = kept local k = next(old) " +
			"kept = {[{k, " + text + "}] = 1} if k then old[k] = nil old.other = 1 end",
		"moving between metatables": "local old = kept " +
			"kept = setmetatable({}, {getmetatable(old), " + text + "}) setmetatable(old, nil)",
		"moving between upvalues": "local held = {kept[1] and kept[1](), " + text + "} " +
			"kept = {function() local taken = held held = nil return taken end}",
	} {
		s := newKeeper(t, body)
		before, allocated := liveHeap(), 0
		var stopped *Error
		for stopped == nil && allocated < 2*s.config.Memory {
			if err := s.callGlobal(usual); err != nil && failure(t, err).Cause == OverMemory {
				stopped = failure(t, err)
			}
			allocated += s.meter.used.Bytes
		}
		const want = "mods/m/init.lua:2: it keeps more than 8 MiB"
		if stopped == nil || !strings.HasPrefix(stopped.Message, want) || allocated < s.config.Memory*7/8 {
			t.Errorf("%s: after %d bytes, got %v", name, allocated, stopped)
		}
		if grown := liveHeap() - before; grown > 2*s.config.Memory {
			t.Errorf("%s: it really keeps %d bytes", name, grown)
		}
		runtime.KeepAlive(s)
	}
}

func TestGarbageIsNotHeldAgainstAScript(t *testing.T) {
	for name, body := range map[string]string{
		"strings": "kept.last = ('x'):rep(1e5)",
		"churn":   "for _ = 1, 100 do kept.last = ('x'):rep(1e3) kept.table = {('y'):rep(1e3)} end",
		"shared":  "kept.one = kept.one or ('x'):rep(1e5) kept[#kept + 1] = kept.one local _ = ('x'):rep(1e5)",
		"queue":   "for _ = 1, 500 do n = n + 1 kept[n], kept[n - 200] = n, nil end",
		"names":   "for _ = 1, 500 do n = n + 1 kept['k' .. n], kept['k' .. n - 5] = n, nil end",
		"named":   "tostring({('x'):rep(1e5)})",
	} {
		s := newKeeper(t, body)
		s.config.Memory = 1 << 20
		for allocated := 0; allocated < 8*s.config.Memory; allocated += s.meter.used.Bytes {
			if err := s.callGlobal(usual); err != nil {
				t.Fatalf("%s: %v", name, err)
			}
		}
	}
}

func TestWhatTheHostHoldsIsCounted(t *testing.T) {
	s := newKeeper(t, "local text = ('x'):rep(1e5) return function() return text end")
	var held []Value
	s.config.Held = func() []Value { return held }
	for range 2 * s.config.Memory / 100_000 {
		results, err := s.Call(s.global("f").(*Function), usual, nil)
		if err != nil {
			return
		}
		held = append(held, results...)
	}
	t.Error("it was not stopped")
}

func TestArgumentsThatAreKeptAreCounted(t *testing.T) {
	s := newScript("local kept = {} function f(text) kept[#kept + 1] = text end")
	err := s.Require("init", usual)
	args := func() []Value { return []Value{String(strings.Repeat("x", 100_000))} }
	for given := 0; err == nil && given < 2*s.config.Memory; given += 100_000 {
		_, err = s.Call(s.global("f").(*Function), usual, args)
	}
	if e := failure(t, err); e.Cause != OverMemory {
		t.Errorf("got %v", e)
	}
}

func TestTheHostCanCountBetweenCallsASliceAtATime(t *testing.T) {
	s := newKeeper(t, "for _ = 1, 5000 do kept[#kept + 1] = {} end")
	var err error
	slices := 0
	for allocated := 0; err == nil && allocated < s.config.Memory*3/2; allocated += s.meter.used.Bytes {
		if err := s.callGlobal(usual); err != nil {
			t.Fatal("a call did the counting:", err)
		}
		for err == nil && s.CensusIsBehind() {
			_, err = s.Count()
			slices++
		}
	}
	if failure(t, err).Cause != OverMemory || slices < 10 {
		t.Errorf("after %d slices, got %v", slices, err)
	}
}
