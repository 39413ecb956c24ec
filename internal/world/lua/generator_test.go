package lua

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// generator writes a random program that ends, and whose output the manual decides. It gives each
// variable a kind, so that a program gets far before one of its deliberate mistakes throws an error.
//
// The prelude hides what docs/lua.md lists as different, such as how -0 and large numbers are written.
type generator struct {
	random *rand.Rand
	// variables are those in scope, and named counts all so far.
	variables []variable
	named     int
	// statementsLeft bounds the size of the program.
	statementsLeft int
	context
}

// context is what a new function starts afresh.
type context struct {
	signature *signature
	inLoop    bool
}

type kind int

const (
	kindNumber kind = iota
	kindString
	kindAny
	// A list is a sequence of numbers, a record holds anything, and an object has every metamethod.
	kindList
	kindRecord
	kindObject
	kindFunction
	// kindMistake is never a number, a string or a function, and has no fields.
	kindMistake
)

type variable struct {
	name      string
	kind      kind
	signature *signature
	// fixed is set if the program could run for ever were it assigned to.
	fixed bool
}

// signature is that of a function, which returns one or more values of one kind.
type signature struct {
	params []kind
	vararg bool
	result kind
}

const prelude = `fuel, kept = 60, {}
function burn() fuel = fuel - 1 if fuel < 0 then error("out of fuel", 0) end end
function tame(x) if math.abs(x) > 1e-9 and math.abs(x) < 1e13 then return x end return 0 end
function small(x) return math.floor(tame(x)) % 4 end
function show(...)
	local parts = {...}
	for i = 1, select("#", ...) do
		local v = parts[i]
		if v ~= v then parts[i] = "nan"
		elseif v == 0 then parts[i] = "0"
		elseif type(v) == "number" then parts[i] = ("%.17g"):format(v)
		elseif type(v) == "string" then parts[i] = "'" .. v .. "'"
		elseif type(v) == "table" or type(v) == "function" then parts[i] = type(v)
		else parts[i] = tostring(v) end
	end
	print(table.concat(parts, " "))
	return ...
end
function worth(x) if type(x) == "table" then return rawget(x, "n") end return tonumber(x) or #x end
class = {}
function class.__add(a, b) return worth(a) + worth(b) end
function class.__sub(a, b) return worth(a) - worth(b) end
function class.__mul(a, b) show("mul", a, b) return 2 end
function class.__div(a, b) return worth(a), "dropped" end
function class.__mod(a, b) return worth(b) end
function class.__pow(a, b) return 3 end
function class.__unm(a) return -worth(a) end
function class.__concat(a, b) return type(a) .. "+" .. type(b) end
function class.__eq(a, b) show("eq") return worth(a) == worth(b) and 1 end
function class.__lt(a, b) show("lt") return worth(a) < worth(b) end
function class.__call(self, x, ...) return worth(self) + x, select("#", ...) end
function class.__tostring(self) return "object" end
function class.__newindex(self, k, v) show("newindex", k, v) end
class.__index = setmetatable({add = function(self, x) self.n = self.n + x return self.n end},
	{__index = function(_, k) return k end})
`

func generate(seed uint64) string {
	g := generator{random: rand.New(rand.NewPCG(seed, 0)), statementsLeft: 45}
	g.signature = &signature{vararg: true, result: kindAny}
	var globals []string
	for _, k := range []kind{kindNumber, kindString, kindAny, kindList, kindRecord, kindObject, kindMistake} {
		value := g.expression(k, 0)
		globals = append(globals, g.declare(variable{kind: k})+" = "+value)
	}
	return prelude + strings.Join(globals, "\n") +
		"\nshow(pcall(function(...)\n" + g.block(25, 3) + "\nend, 1, nil, 'three'))\n" +
		"for i = 1, math.min(#kept, 20) do fuel = 5 show(pcall(kept[i])) end\n"
}

func (g *generator) oneIn(n int) bool { return g.random.IntN(n) == 0 }

func pick[T any](g *generator, choices ...T) T { return choices[g.random.IntN(len(choices))] }

func (g *generator) newName() string {
	g.named++
	return fmt.Sprint("v", g.named)
}

func (g *generator) declare(v variable) string {
	if v.name == "" {
		v.name = g.newName()
	}
	g.variables = slices.DeleteFunc(slices.Clone(g.variables), func(old variable) bool { return old.name == v.name })
	g.variables = append(g.variables, v)
	return v.name
}

// scoped forgets the variables that write declares.
func (g *generator) scoped(write func() string) string {
	variables, context := g.variables, g.context
	defer func() { g.variables, g.context = variables, context }()
	return write()
}

// find returns a variable that passes a test, and prefers the latest.
func (g *generator) find(test func(variable) bool) (variable, bool) {
	found := slices.DeleteFunc(slices.Clone(g.variables), func(v variable) bool { return !test(v) })
	if len(found) == 0 {
		return variable{}, false
	}
	return found[max(g.random.IntN(len(found)), g.random.IntN(len(found)))], true
}

func (g *generator) variableOf(k kind) (variable, bool) {
	return g.find(func(v variable) bool { return v.kind == k })
}

func (g *generator) valueKind() kind {
	return pick(g, kindNumber, kindNumber, kindNumber, kindString, kindString, kindAny, kindAny, kindAny,
		kindList, kindRecord, kindObject)
}

// some joins from least to most of what write gives.
func (g *generator) some(least, most int, separator string, write func() string) string {
	parts := make([]string, least+g.random.IntN(most-least+1))
	for i := range parts {
		parts[i] = write()
	}
	return strings.Join(parts, separator)
}
