package lua

import "testing"

// typical are the bodies of functions such as mods have. Each has the instructions that it took in the
// first release, whose mods must still fit their budgets.
var typical = []struct {
	name     string
	released int
	body     string
}{
	{"arithmetic", 5632, `local sum = 0
		for x = -10, 10 do for z = -10, 10 do
			if x * x + z * z <= 100 then sum = sum + math.floor(x / 2) % 3 end
		end end`},
	{"calls", 11846, `local function fib(n) if n < 2 then return n end return fib(n - 1) + fib(n - 2) end fib(15)`},
	{"objects", 28633, `local Point = {} Point.__index = Point
		function Point.new(x, y) return setmetatable({x = x, y = y}, Point) end
		function Point:plus(other) return Point.new(self.x + other.x, self.y + other.y) end
		local p = Point.new(0, 0)
		for i = 1, 300 do p = p:plus(Point.new(i, 1)) end`},
	{"tables", 23363, `local list, byName = {}, {}
		for i = 1, 200 do list[#list + 1] = i * 37 % 101 byName["p" .. i] = i end
		table.sort(list, function(a, b) return a < b end)
		local sum = 0
		for _, n in ipairs(list) do sum = sum + n end
		for name in pairs(byName) do sum = sum + byName[name] end`},
	{"strings", 11019, `local lines = {}
		for i = 1, 100 do lines[i] = ("%s has %d"):format("ada", i) end
		for word in table.concat(lines, " "):gmatch("%a+") do local _ = word:upper() .. "!" end`},
	{"globals", 21012, `total, flag = 0, false
		for i = 1, 2000 do flag = not flag total = flag and total + i or total end`},
	{"empty loop", 90006, `for _ = 1, 90000 do end`},
}

func newTypical(tb testing.TB, body string) *script {
	s := newScript("function f() " + body + " end")
	if err := s.Require("init", usual); err != nil {
		tb.Fatal(err)
	}
	return s
}

func TestScriptsCostNoMoreThanInTheFirstRelease(t *testing.T) {
	for _, script := range typical {
		s := newTypical(t, script.body)
		if err := s.callGlobal(usual); err != nil || s.Used() > script.released {
			t.Errorf("%s took %d instructions, and once %d: %v", script.name, s.Used(), script.released, err)
		}
	}
}

func BenchmarkTypical(b *testing.B) {
	for _, script := range typical {
		b.Run(script.name, func(b *testing.B) {
			s := newTypical(b, script.body)
			for b.Loop() {
				_ = s.callGlobal(usual)
			}
		})
	}
}
