package lua

import (
	"maps"
	"regexp"
	"slices"
	"testing"
)

// hogs are the bodies of functions that would take all the time or memory there is. They may use
// what hogPrelude makes.
var hogs = map[string]string{
	"loop":          "while true do end",
	"goto":          "::again:: goto again",
	"arithmetic":    "local x = 0.5 while true do x = x * 1.0001 + 1 end",
	"tail calls":    "local function g() return g() end g()",
	"recursion":     "local function g() return 1 + g() end g()",
	"pcall":         "while true do pcall(function() while true do end end) end",
	"pcall at last": "return pcall(string.rep, 'x', 1e9)",
	"xpcall":        "local function g() while true do xpcall(g, g) end end g()",
	"errors":        "while true do pcall(error, 'x') end",
	"deep errors":   "local function g() return 1 + g() end while true do pcall(g) end",
	"deep places": "local function g(n) if n > 0 then g(n - 1) end " +
		"while true do pcall(error, 'x', 150) end end g(150)",
	"metamethods": "local t = setmetatable({}, {__index = function(t, k) return t[k] + 1 end}) return t.x",
	"index chain": "local t = {} for _ = 1, 8 do t = setmetatable({}, {__index = t}) end " +
		"while true do local _ = t.x, t.y, t.z end",
	"doubling":        "local s = 'x' while true do s = s .. s end",
	"concatenation":   "while true do local _ = 'a' .. 1.5 .. 'b' end",
	"rep":             "return ('x'):rep(1e18)",
	"rep of long":     "return long:rep(2^53)",
	"format":          "while true do local _ = ('%99.99f'):format(1e308) end",
	"format of many":  "return ('%s'):rep(30):format(unpack(longs))",
	"gsub":            "return long:gsub('.', long)",
	"backtracking":    "return ('a'):rep(40):find(('a*'):rep(40) .. 'b')",
	"lazy pattern":    "return long:match('(.-)(.-)(.-)b')",
	"long set":        "return long:find('[' .. long .. ']b')",
	"balance":         "return long:find('%b0b')",
	"plain find":      "local needle = long:sub(1, 100) .. 'b' while true do long:find(needle, 1, true) end",
	"gmatch":          "while true do for _ in long:gmatch('.') do end end",
	"upper":           "while true do long:upper() end",
	"compare":         "while true do local _ = long < twin end",
	"hash":            "while true do local _ = hash[long] end",
	"coercion":        "local s = (' '):rep(1e5) .. 1 while true do local _ = s + 1 end",
	"hard numeral":    "while true do tonumber('2.4703282292062327208828439643e-324') end",
	"modulo":          "while true do local _ = 1e308 % 3 end",
	"series":          "while true do local _ = math.sin(1.5) ^ 1.5 end",
	"table.concat":    "return table.concat(longs, long)",
	"table.insert":    "local t = {} while true do table.insert(t, 1, 0) end",
	"insert far back": "table.insert({}, -1e15, 0)",
	"table.sort":      "while true do table.sort(list) end",
	"sort strings":    "table.sort(longs)",
	"unpack":          "return unpack({}, 1, 1e9)",
	"varargs":         "local function g(...) return g(1, ...) end g()",
	"spreading":       "local function g(...) return g(...) end g(unpack(list, 1, 240))",
	"tables":          "local t while true do t = {t, x = 1} end",
	"fields":          "while true do local t = {} t.x = 1 t.y = 2 end",
	"array and field": "while true do local _ = {[1] = 1, ['x' .. ''] = 2} end",
	"closures":        "local g while true do local h = g g = function() return h end end",
	"sparse":          "local t = {} for i = 1, 1e9 do t[i * 1000003] = i end",
	"gaps":            "while true do local t = {} t[1000] = 1 end",
	"gaps at once":    "while true do local _ = {[1000] = 1} end",
	"removed keys":    "while true do next(hash) end",
	"pairs":           "while true do for _ in pairs(list) do end end",
	"deep stack":      "local function g(n) if n > 0 then g(n - 1) end end while true do g(5000) end",
	"nested pcall":    "local function g() pcall(g) end while true do g() end",
	"error handlers":  "while true do xpcall(error, error) end",
	"long error":      "while true do pcall(function() error(long) end) end",
	"long needle":     "local needle = long:sub(5e4) .. 'b' while true do long:find(needle, 1, true) end",
	"call handler":    "local t = setmetatable({}, {__call = function(t, ...) return t(1, ...) end}) t()",
	"newindex chain": "local t = {} for _ = 1, 90 do t = setmetatable({}, {__newindex = t}) end " +
		"while true do t.x = nil end",
	"long keys": "local t = {[long .. 1] = 1, [long .. 2] = 2} " +
		"local k = long .. 3 while true do local _ = t[k] end",
	"many results": "while true do local _ = {unpack(list)} end",
	"methods":      "local t = setmetatable({}, {__index = math}) while true do local _ = t.none, t.pi end",
	"tostring":     "while true do tostring({}) end",
}

const hogPrelude = "long, twin, longs, list, hash = ('0'):rep(1e5), ('0'):rep(1e5), {}, {}, {} " +
	"for i = 1, 30 do longs[i] = long end " +
	"for i = 1, 5000 do list[i], hash[-i] = -i, i end for i = 1, 4999 do hash[-i] = nil end\n"

func newHog(tb testing.TB, body string) *script {
	s := newScript(hogPrelude + "function f()\n" + body + "\nend")
	s.config.Memory = 1 << 30
	if err := s.Require("init", ample); err != nil {
		tb.Fatal(err)
	}
	return s
}

func TestHogsAreStoppedAtTheirLine(t *testing.T) {
	stopped := regexp.MustCompile(`^mods/m/init.lua:3: (one call ran more than 100000 instructions|` +
		`one call allocated more than 1 MiB|stack overflow|too many results to unpack)`)
	for name, body := range hogs {
		if err := newHog(t, body).callGlobal(usual); err == nil || !stopped.MatchString(err.Error()) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

// BenchmarkHogs gives the time and memory of a whole budget, however it is spent.
func BenchmarkHogs(b *testing.B) {
	for _, name := range slices.Sorted(maps.Keys(hogs)) {
		b.Run(name, func(b *testing.B) {
			s := newHog(b, hogs[name])
			b.ReportAllocs()
			for b.Loop() {
				_ = s.callGlobal(usual)
			}
		})
	}
}
