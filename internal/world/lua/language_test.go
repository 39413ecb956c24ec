package lua

import (
	"os"
	"strings"
	"testing"
)

type example struct{ name, source, want string }

// sameAsLua are programs that the reference interpreter agrees about.
var sameAsLua = []example{
	{"assigning to the last parameter", `
		function f(s) s = s .. "!" return s end
		function g(a, b, c, d) d = d % 3 c = c ^ 2 b = #b a = {a} return a[1], b, c, d end
		local function mod(n) n = n % 3 return n end
		local function pow(n) n = n ^ 2 return n end
		local function len(s) s = #s return s end
		local function wrap(v) v = {v} return v[1] end
		print(f("hi"), mod(5), pow(3), len("ab"), wrap(1), g(1, "ab", 3, 5))`, "hi! 2 9 2 1 1 2 9 2"},
	{"and into an existing local", `
		local banned, ready, ok = true, true, true
		ok = not banned and ready
		print(ok)`, "false"},
	{"a local that wraps its namesake", `
		local print = function(...) print("wrapped", ...) end
		print(1)`, "wrapped 1"},
	{"a keyed last field", `
		local function g() return 1, 2 end
		print(#{"a", "b", name = g()})`, "2"},
	{"a closure made just before break", `
		local kept
		for i = 1, 3 do
			local value = i * 10
			if i == 2 then kept = function() return value end break end
		end
		local a, b, c, d, e, f = 1, 2, 3, 4, 5, 6
		print(kept())`, "20"},
	{"a constant or in a loop", `
		local a, x, turns = 1, 2, 0
		for i = 1, 3 do a = (true or a) and a or x turns = turns + 1 end
		print(a, turns)`, "1 3"},
	{"a recursive flood fill", `
		for _, edge in ipairs{16, 100} do
			local seen = {}
			local function fill(x, y)
				if x < 1 or y < 1 or x > edge or y > edge or seen[x * 1000 + y] then return 0 end
				seen[x * 1000 + y] = true
				return 1 + fill(x + 1, y) + fill(x - 1, y) + fill(x, y + 1) + fill(x, y - 1)
			end
			print(fill(1, 1))
		end`, "256\n10000"},
	{"unpacking many values", `
		local t = {}
		for i = 1, 7000 do t[i] = i end
		print(select("#", unpack(t, 1, 300)), math.max(unpack(t)), #{unpack(t)})`, "300 7000 7000"},
	{"tail calls take no room", `
		local function down(n, ...) if n == 0 then return ... end return down(n - 1, ...) end
		print(down(100000, "a", "b"))`, "a b"},
	{"upvalues follow a stack that grows", `
		local n = 0
		local function deep(k) if k > 0 then deep(k - 1) end n = n + 1 end
		deep(5000)
		n = n + 1
		print(n, (function() return n end)())`, "5002 5002"},
	{"a stack overflow can be caught", `
		local function f() return 1 + f() end
		local t = setmetatable({}, {__index = function(t, k) return t[k] end})
		print(pcall(f))
		print((pcall(function() return t.x end)))`, "false mods/m/init.lua:2: stack overflow\nfalse"},
	{"error levels", `
		local function blame() error("yours", 2) end
		print(pcall(function()
			blame()
		end))
		print(pcall(function() return blame() end))
		print(pcall(error, "bare"))
		print(xpcall(error, error))`,
		"false mods/m/init.lua:4: yours\nfalse yours\nfalse bare\nfalse error in error handling"},
	{"a protected metatable", `
		local t = setmetatable({}, {__metatable = "mine"})
		print(getmetatable(t), pcall(setmetatable, t, {}))`, "mine false cannot change a protected metatable"},
	{"globals through a metatable", `
		setmetatable(_G, {__index = function(_, k) return k .. "?" end, __newindex = function() error("no", 0) end})
		print(absent, pcall(function() _G.other = 1 end))
		setmetatable(_G, nil)`, "absent? false no"},
	{"literals", "print('\\a\\q\\0651\\\n' == '\\7qA1\\n', [==[\r\na]]\r\n]=]]==], 0xfF, 0x1p4, 1e+1, .5, 3., 010)" +
		"--[[\n]] --[= short\nlocal goto = 1 print(goto)", "true a]]\n]=] 255 16 10 0.5 3 10\n1"},
	{"modulo rounds as Lua's does", `print(1 % 0.1, -5.5 % 2, 5 % -3)`, "0 0.5 -1"},
	{"unsigned and prefixed numbers", `print(("%3u"):format(7), tonumber(" 0xff", 16))`, "  7 255"},
	{"a long plain search", `
		local text = ("ab"):rep(5000) .. "c"
		print(text:find(("ab"):rep(40) .. "c", 1, true))
		for at = 4090, 4100 do assert((("x"):rep(at) .. "needle"):find("needle") == at + 1) end`, "9921 10001"},
	{"a long chain of elseif", "local n = 900 if false then " + strings.Repeat("elseif n == 1 then ", 900) +
		"else print(n" + strings.Repeat(" + 1", 900) + ") end", "1800"},
}

// unlikeLua are the differences that docs/lua.md lists.
var unlikeLua = []example{
	{"goto", `
		local kept = {}
		for i = 1, 4 do
			if i % 2 == 0 then goto continue end
			local odd = i
			kept[#kept + 1] = function() return odd end
			::continue::
		end
		local n = 0
		::again::
		local turn = n
		kept[#kept + 1] = function() return turn end
		n = n + 1
		if n < 2 then goto again end
		do local inner = 7 kept[#kept + 1] = function() return inner end goto out end
		::out::
		local overwrites = 8
		for i, f in ipairs(kept) do kept[i] = f() end
		print(unpack(kept))`, "1 3 0 1 7"},
	{"looser syntax", ";; if 1==1then print('\\321') end while true do break print(1) end print\n(2)", "A\n2"},
	{"more loose syntax", `(print(#{1,, 2;;}, 1.5.."m"))`, "2 1.5m"},
	{"__len", `print(#setmetatable({}, {__len = function() return 5 end}))`, "5"},
	{"xpcall passes arguments", `print(xpcall(math.max, print, 1, 2))`, "true 2"},
	{"assert throws any value", `print(select(2, pcall(assert, false, {code = 7})).code)`, "7"},
	{"numbers as text", `print(1e15, -(0), tonumber("inf"))`, "1000000000000000 0 nil"},
	{"a missing value is nil", `print(type(), table.remove({}), ("%s"):format(nil))`, "nil nil nil"},
	{"the order of pairs", `
		local t, keys = {}, {}
		t.z, t[5] = 1, 1
		t.a = 1
		t[2] = 1
		for k in pairs(t) do keys[#keys + 1] = k end
		print(#t, unpack(keys))`, "5 2 5 z a"},
	// The manual decides this one, which the reference interpreter gets wrong.
	{"a for with a value too many", `for k in next, {1}, nil, 4 do local a = "a" print(k, a) end`, "1 a"},
}

func checkExamples(t *testing.T, examples []example, run func(source string) string) {
	t.Helper()
	for _, e := range examples {
		if got := run(e.source); got != e.want+"\n" {
			t.Errorf("%s: got\n%swant\n%s", e.name, got, e.want)
		}
	}
}

func TestProgramsGiveTheRightValues(t *testing.T) { checkExamples(t, sameAsLua, transcript) }

func TestReferenceGivesTheSameValues(t *testing.T) {
	checkExamples(t, sameAsLua, func(source string) string { return reference(t, source)[0] })
}

func TestDifferencesFromLuaStayAsDocumented(t *testing.T) { checkExamples(t, unlikeLua, transcript) }

func TestLanguageIsLua(t *testing.T) {
	source, err := os.ReadFile("testdata/language.lua")
	if err != nil {
		t.Fatal(err)
	}
	output(t, string(source))
	if got := reference(t, string(source))[0]; got != "" {
		t.Errorf("lua5.1 %s", got)
	}
}
