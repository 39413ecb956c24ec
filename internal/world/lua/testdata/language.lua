-- What the interpreter and the library must keep of Lua 5.1. The reference interpreter passes this too.
local function same(want, ...)
	local parts = {}
	for i = 1, select("#", ...) do parts[i] = tostring((select(i, ...))) end
	local got = table.concat(parts, "|")
	if got ~= want then error("got " .. got .. ", want " .. want, 2) end
end
local function fails(f, ...) if pcall(f, ...) then error("no error", 2) end end
local function three() return 1, 2, 3 end

-- Assignment reads everything before it writes.
local t, i = {}, 1
i, t[i] = i + 1, "first"
same("2|first|nil", i, t[1], t[2])
t.a, t.b, t.c, t.d = three()
same("1|2|3|nil", t.a, t.b, t.c, t.d)
t.a, t.b = t.b, t.a
same("2|1", t.a, t.b)
t.a = three(), 5
same("1", t.a)
local a, b = 1, 2
a, b = b, a
same("2|1", a, b)
t.a = (function() end)()
same("nil", t.a)
fails(function() t[nil] = 1 end)
fails(function() t[0 / 0] = 1 end)
fails(function() local n; n.x = 1 end)

-- Functions.
local object = { n = 1, inner = {} }
function object:add(k) self.n = self.n + k; return self end
function object.inner.twice(k) return 2 * k end
same("6|8", object:add(2):add(3).n, object.inner.twice(4))
local function factorial(n) return n <= 1 and 1 or n * factorial(n - 1) end
same("120", factorial(5))
local function count(n) if n == 0 then return "done" end return count(n - 1) end
same("done", count(1000))
local function dots(...) local x = ...; return x, #{ ... }, #{ ..., 0 }, (...), "a" .. ..., ... end
same("7|2|2|7|a7|7|8", dots(7, 8))
same("3|2", #{ three() }, #{ three(), 1 })
same("3", select(-1, three()))
same("2|3", unpack({ three() }, 2))
local closures = {}
for k = 1, 3 do closures[k] = function() return k end end
same("1|3", closures[1](), closures[3]())

-- An error leaves closures joined to their locals.
local shared, kept = 0, nil
local function bump() shared = shared + 1 end
same("false|boom", pcall(function() local own = 5; kept = function() return own end; error("boom", 0) end))
bump()
same("1|5", shared, kept())
same("true|1|2|3", pcall(three))
same("false|got x", xpcall(function() error("x", 0) end, function(e) return "got " .. e end))
same("7", select(2, pcall(error, { code = 7 })).code)
same("false|why", pcall(function() local ok, e = pcall(error, "why", 0); error(e, 0) end))

-- Operators and metamethods.
same("1|2|-2|0.5|1024|0.01|3", 7 % 3, -7 % 3, 7 % -3, 2.5 % 1, 2 ^ 10, 10 ^ -2, 9 ^ 0.5)
same("3|-4|6|17|1", "1" + 2, -"4", "2" * "3", "0x10" + 1, "7" % 2)
same("a1b2.5", "a" .. 1 .. "b" .. 2.5)
same("0.3|1e+100|0.33333333333333|inf|1e-05", 0.1 + 0.2, 1e100, 1 / 3, math.huge, 0.00001)
same("true|false|true", "a" < "b", t == object, i <= 2)
fails(function() return "a" .. {} end)
fails(function() return "a" + 1 end)
fails(function() return #5 end)
local log = {}
local meta = {
	__index = function(_, k) return k .. "!" end,
	__newindex = function(self, k, v) log[#log + 1] = k; rawset(self, k, v) end,
	__concat = function(x, y) return (type(x) == "table" and "T" or x) .. "+" .. (type(y) == "table" and "T" or y) end,
	__mod = function() return "mod" end, __pow = function() return "pow" end, __add = function() return "add" end,
	__call = function(_, x) return x end, __tostring = function() return "proxy" end,
}
local proxy = setmetatable({}, meta)
proxy.x = 1
proxy.x = 2
same("x|2|y!|proxy", table.concat(log), proxy.x, proxy.y, proxy)
same("abT+cd|mod|pow|add|9", "a" .. "b" .. proxy .. "c" .. "d", proxy % 2, 2 ^ proxy, "1" + proxy, proxy(9))
local behind = {}
setmetatable({}, { __newindex = behind }).k = 1
same("1", behind.k)

-- Tables, across the border between array and hash.
local long = {}
for k = 1, 3000 do long[#long + 1] = k end
table.insert(long, 1, 0)
same("3001|0|3000|3000|3000", #long, table.remove(long, 1), #long, long[3000], table.maxn(long))
local sum = 0
for _, v in ipairs(long) do sum = sum + v end
for k, v in pairs(long) do sum = sum + v; long[k] = nil end
same("9003000|0|nil", sum, #long, next(long))
local sparse = { [50000000] = "far", [-1] = "low", [0] = "zero", [1.5] = "half" }
sparse[2 ^ 40] = "huge"
same("far|low|zero|half|huge|0", sparse[50000000], sparse[-1], sparse[0], sparse[1.5], sparse[2 ^ 40], #sparse)
local mixed, n = { 1, 2, x = 1, y = 2, [0] = 0 }, 0
for k in pairs(mixed) do n = n + 1; mixed[k] = nil end
same("5", n)
local words = { "pear", "apple", "fig" }
table.sort(words)
same("apple,fig,pear|fig pear", table.concat(words, ","), table.concat(words, " ", 2, 3))
table.sort(words, function(x, y) return #x < #y end)
same("fig|apple|2", words[1], table.remove(words), #words)

-- Strings.
same("ell|lo||HÉ|cba|abab", ("hello"):sub(2, -2), ("hello"):sub(-2), ("x"):sub(5), ("hÉ"):upper(), ("abc"):reverse(), ("ab"):rep(2))
same("hi|104|105", string.char(104, 105), ("hi"):byte(1, -1))
same("12|255|100|nil|nil|35", tonumber(" 12 "), tonumber("0xff"), tonumber("1e2"), tonumber("1_0"), tonumber(""), tonumber("z", 36))
same("  7|7  |007|ff|3.14|1e+03|a  |ab|%|A|0.1|3", ("%3d|%-3d|%03d|%x|%.2f|%.0e|%-3s|%.2s|%%|%c|%g|%d"):format(7, 7, 7, 255, 3.14159, 1000, "a", "abc", 65, 0.1, 3.9))
same('"a\\"b"', ("%q"):format('a"b'))
fails(string.format, "%100d", 1)
fails(string.format, "%d")
same("3|4", ("hello"):find("ll"))
same("2|2", ("a.b"):find(".", 1, true))
same("1|7|key|val", ("key=val"):find("(%w+)=(%w+)"))
same("nil|4|3", ("abc"):find("^b"), ("abc"):find("", 10))
same("trim me|3|4", ("  trim me "):match("^%s*(.-)%s*$"), ("abc"):match("()c()"))
same("(a(b))|THE|'|x", ("f(a(b))"):match("%b()"), ("aTHE b"):match("%f[%u]%u+"), ("'x'"):match("(['\"])(.-)%1"))
same("-12|]|a-|b|nil", ("x-12"):match("%-?%d+"), ("a]"):match("[]]"), ("a-"):match("[a-]+"), ("ab"):match("[^%sa]"), ("ab"):match("%D%d"))
same("hell0 w0rld|2", ("hello world"):gsub("o", "0"))
same("b=a|1", ("a=b"):gsub("(%w)=(%w)", "%2=%1"))
same("-a-b-|3", ("ab"):gsub("", "-"))
same("xx|2", ("abc"):gsub("%w*", "x"))
same("1 $b|2", ("$a $b"):gsub("%$(%w)", { a = 1 }))
same("Aaa|1", ("aaa"):gsub("^a", string.upper))
same("%aa%aa|2", ("aa"):gsub(".", "%%%0%1"))
same("bba|2", ("aaa"):gsub("a", "b", 2))
local found = {}
for k, v in ("a=1, b=2"):gmatch("(%w+)=(%w+)") do found[#found + 1] = k .. v end
same("a1 b2", table.concat(found, " "))
for _, bad in ipairs({ "(", "%", "[a", "a)", "%1", "%f", "%b" }) do fails(string.match, "a", bad) end

-- Maths.
same("3|-4|-1|5|2|3", math.floor(3.7), math.floor(-3.2), math.fmod(-7, 3), math.max(1, 5, 2), math.sqrt(4), math.log10(1000))
same("1|-1|180|0.78539816339745|2.718281828459", math.sin(math.pi / 2), math.cos(math.pi), math.deg(math.pi), math.atan2(1, 1), math.exp(1))
for _ = 1, 100 do
	local die, unit = math.random(6), math.random()
	assert(die >= 1 and die <= 6 and die % 1 == 0 and unit >= 0 and unit < 1 and math.random(-3, -3) == -3)
end
