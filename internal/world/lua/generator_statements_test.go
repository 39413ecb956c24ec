package lua

import (
	"fmt"
	"slices"
	"strings"
)

// expressionDepth is how deep the expressions of a statement nest.
const expressionDepth = 3

var simpleStatements = []string{
	"show($A)", "$r.x = $a", "$r[$k] = $a", "$r.x, $r.y = $A", "$o.n = $n", "$o[$k] = $a", "table.insert($l, ($n))",
	"table.insert($l, 1, ($n))", "show(unpack($l))", "rawset($r, $k, ($a))", "show($o:add($n))",
	"do local l, n = $l, $n; l[#l + 1] = n end",
	"do local l = {tame($n), tame($n), 2} table.sort(l, function(a, b) return a > b end) show(unpack(l)) end",
	"do local t, i = {}, 1 t[i], i, t[i + 1] = $A show(i, t[1], t[2]) end",
	"do local t = {} local u = t t.x, t = $a, {} show(t.x, u.x) end",
	"do local n = 0 for k, v in pairs($r) do n = n + 1 end show(n) end",
}

// block ends by showing some variables, so that a wrong value is seen.
func (g *generator) block(most, depth int) string {
	return g.scoped(func() string { return g.statements(most, depth) + g.ending() })
}

func (g *generator) statements(most, depth int) string {
	body := g.some((most+1)/2, most, ";\n", func() string { return g.statement(depth) })
	var latest []string
	for _, v := range g.variables[max(len(g.variables)-4, 0):] {
		latest = append(latest, v.name)
	}
	return body + ";\nshow(" + strings.Join(latest, ", ") + ")"
}

func (g *generator) ending() string {
	switch {
	case g.inLoop && g.oneIn(4):
		return "\n" + g.keepClosure() + " break"
	case g.oneIn(12):
		return "\n" + g.returnStatement()
	}
	return ""
}

func (g *generator) returnStatement() string {
	if call, ok := g.call(g.signature.result, 2); ok && g.oneIn(4) {
		return "return " + call
	}
	return "return " + g.values(g.signature.result, 2)
}

func (g *generator) statement(depth int) string {
	g.statementsLeft--
	choices := []func() string{g.local, g.local, g.assignment, g.assignment, g.assignment, g.keepClosure, g.simple}
	if depth > 0 && g.statementsLeft > 0 {
		for _, nested := range []func(int) string{g.ifStatement, g.loop, g.function, g.function, g.protected} {
			choices = append(choices, func() string { return nested(depth - 1) })
		}
	}
	return pick(g, choices...)()
}

func (g *generator) simple() string {
	if g.oneIn(4) {
		return "show(pcall(function() " + g.mistake() + " end))"
	}
	return g.fill(pick(g, simpleStatements...), expressionDepth)
}

func (g *generator) mistake() string {
	return g.scoped(func() string {
		g.context = context{signature: &signature{result: kindAny}}
		declaration := ""
		if g.oneIn(3) {
			declaration = "local " + g.declare(variable{kind: kindMistake}) + "; "
		}
		wrong := pick(g, mistakes...)
		statement := pick(g, "return "+wrong, "local _ = "+wrong, "show(1, "+wrong+")", "show(1,\n"+wrong+")")
		if g.oneIn(8) {
			statement = pick(g, "$m.x = 1", "$r.absent.x = 1", "$l[nil] = 1",
				"for _ = 1, $m do end", "$m.x, $l.y = 1, 2")
		}
		return declaration + g.fill(statement, 1) // Lua names the last choice in (a and b or c), by accident
	})
}

// local sometimes hides a variable, which its own value may then use.
func (g *generator) local() string {
	var declared []variable
	values := g.some(1, 3, ", ", func() string {
		v := variable{kind: pick(g, g.valueKind(), g.valueKind(), g.valueKind(), kindMistake)}
		if hidden, ok := g.find(func(v variable) bool { return !v.fixed }); ok && g.oneIn(6) {
			v.name = hidden.name
		}
		declared = append(declared, v)
		return g.expression(v.kind, expressionDepth)
	})
	if g.oneIn(4) {
		declared = append(declared, variable{kind: kindAny}, variable{kind: kindAny})
	} else if g.oneIn(6) {
		values += ", " + g.values(kindAny, 2)
	}
	var names []string
	for _, v := range declared {
		names = append(names, g.declare(v))
	}
	return "local " + strings.Join(names, ", ") + " = " + values
}

func (g *generator) assignable() variable {
	v, _ := g.find(func(v variable) bool { return !v.fixed && v.kind != kindFunction })
	return v
}

func (g *generator) assignment() string {
	var names, values []string
	for range pick(g, 1, 1, 1, 2, 3) {
		if v := g.assignable(); v.name != "" && !slices.Contains(names, v.name) {
			names = append(names, v.name)
			values = append(values, g.expression(v.kind, pick(g, 1, expressionDepth)))
		}
	}
	if len(names) == 0 {
		return g.simple()
	}
	list := strings.Join(names, ", ")
	return list + " = " + strings.Join(values, ", ") + "; show(" + list + ")"
}

// keepClosure makes one that is called after the rest of the program, when its variables are out of scope.
func (g *generator) keepClosure() string {
	v := g.variables[len(g.variables)-1]
	change := ""
	if v.kind == kindNumber && !v.fixed {
		change = fmt.Sprintf("%s = %[1]s + 1 ", v.name)
	}
	return fmt.Sprintf("kept[#kept + 1] = function() %sreturn %s, %s end", change, v.name, pick(g, g.variables...).name)
}

func (g *generator) condition() string { return g.fill(pick(g, "$c", "$a"), expressionDepth) }

func (g *generator) ifStatement(depth int) string {
	text := "if " + g.some(1, 3, "\nelseif ", func() string { return g.condition() + " then\n" + g.block(2, depth) })
	if g.oneIn(2) {
		text += "\nelse\n" + g.block(2, depth)
	}
	return text + "\nend"
}

func (g *generator) loop(depth int) string {
	return g.scoped(func() string {
		g.inLoop = true
		counter := variable{name: g.newName(), kind: kindNumber}
		var head string
		switch g.random.IntN(5) {
		case 0:
			counter.fixed = true
			const form = "local %s = 0 while %[1]s < 3 and (%s) do %[1]s = %[1]s + 1"
			head = fmt.Sprintf(form, counter.name, g.condition())
			g.declare(counter)
			return "do " + head + "\n" + g.block(4, depth) + "\nend end"
		case 1:
			counter.fixed = true
			head = fmt.Sprintf("local %s = 0 repeat %[1]s = %[1]s + 1;\n", g.declare(counter))
			body := g.statements(4, depth)
			return fmt.Sprintf("do %s%s\nuntil %s > 2 or %s end", head, body, counter.name, g.condition())
		case 2:
			item := g.newName()
			iterator := pick(g, "ipairs({$N})", "pairs{$n, $n}", "next, {$N}",
				"function(most, i) if i < most then return i + 1, i end end, 2, 0")
			head = "for " + counter.name + ", " + item + " in " + g.fill(iterator, 1) + " do"
			g.declare(variable{name: item, kind: kindNumber})
		default:
			limits := pick(g, "1, 3", "small($n), 2", "3, 1, -1", "0, 1, 0.5",
				"'1', small($n)", "2, 1", "0.1, 0.35, 0.1")
			head = "for " + counter.name + " = " + g.fill(limits, 2) + " do"
		}
		g.declare(counter)
		return head + "\n" + g.block(4, depth) + "\nend"
	})
}

// function defines one in any of the ways, and calls it.
func (g *generator) function(depth int) string {
	f := variable{name: g.newName(), kind: kindFunction}
	f.signature = &signature{vararg: g.oneIn(3), result: g.valueKind()}
	for range g.random.IntN(4) {
		f.signature.params = append(f.signature.params, g.valueKind())
	}
	var text string
	switch old, exists := g.variableOf(kindFunction); {
	case exists && g.oneIn(5):
		f = old
		text = "local " + f.name + " = function" + g.functionBody(f.signature, depth)
	case g.oneIn(4):
		g.declare(f)
		text = "local function " + f.name + g.functionBody(f.signature, depth)
	default:
		text = fmt.Sprintf(pick(g, "local function %s", "local %s = function", "function %s"), f.name)
		text += g.functionBody(f.signature, depth)
	}
	g.declare(f)
	call, _ := g.call(f.signature.result, 2)
	return text + "\nshow(" + call + ")"
}

func (g *generator) functionBody(s *signature, depth int) string {
	return g.scoped(func() string {
		g.context = context{signature: s}
		var params []string
		for _, k := range s.params {
			params = append(params, g.declare(variable{kind: k}))
		}
		if s.vararg {
			params = append(params, "...")
		}
		body := g.statements(3, depth)
		return "(" + strings.Join(params, ", ") + ") burn();\n" + body + "\n" + g.returnStatement() + "\nend"
	})
}

// protected runs a block that may end in an error, after closures have taken its locals.
func (g *generator) protected(depth int) string {
	body := g.scoped(func() string {
		g.context = context{signature: &signature{result: kindAny}}
		return "function()\n" + g.statements(3, depth) + ";\n" + g.mistake() + "\nend"
	})
	return pick(g, "show(pcall("+body+"))", "show(xpcall("+body+", function(e) return show('caught', e) end))")
}
