package lua

import (
	"regexp"
	"strings"
)

// leaves and forms are templates for each kind. Of a template's holes, $n is a number, $s a string, $t a
// string literal, $a anything, $c a condition, $l a list, $r a record, $o an object, $k a key, $m a mistake,
// $N some numbers and $A some values. A string has at most one $s, so that none can double in a loop.
var (
	leaves = map[kind][]string{
		kindNumber:  {"0", "1", "2", "3", "7", "10", "0.5", "2.25", "1e2", "0x1F", ".1", "(-4)"},
		kindString:  {`""`, `"a"`, `'b c'`, `"12"`, `"3.5"`, `"\65\t\\"`, `[[x]]`, `[=[]]]=]`, `" 0x10 "`},
		kindAny:     {"nil", "true", "false", "false", "0", `"a"`},
		kindList:    {"{}", "{3, 1, 2}"},
		kindRecord:  {"{}", "{x = 1, y = false}"},
		kindObject:  {"setmetatable({n = 1}, class)"},
		kindMistake: {"nil", "true", "false"},
	}
	forms = map[kind][]string{
		kindNumber: {
			"$n + $n", "$n - $n", "$n * $n", "$n +\n$n", "($n + $n)", "$n / 4", "$n % 3", "$n % -2.5", "($n) % ($n)",
			"- $n", "($n) ^ 1", "2 ^ small($n)", "(-2 ^ 2)", "2 ^ 3 ^ 0", "#$l", "#($s)", "($l[$n] or 5)",
			"($c and $n or $n)", `"10" + $n`, `$n * " 0x2 "`, `- "2"`, "(tonumber(($s):sub(1, 6)) or 6)",
			"($o + $n)", "(($n) - $o)", "($o * $o)", "($o / 2)", "('7' % $o)", "($o ^ 2)", "(- $o)", "$o.n",
			"$o:add($n)", "$o($n)", "select('#', $A)", "math.floor($n)", "math.max($N)", "math.abs($n)",
			"(($s):byte(small($n)) or 9)", "(($s):find($t, 1, true) or 0)", "(table.remove($l) or 8)",
		},
		kindString: {
			"$s .. $t", "$t .. $s", "$t .. tame($n) .. $s", "($s .. $t) .. 1", "$s ..\n$t", "1 .. 2", "type(($a))",
			"($c and $s or $s)", "($s):sub(small($n), -2)", "($s):upper()", "string.reverse($s)", "($s .. $o)",
			"($o .. $t .. $t)", "($t .. $o .. 5)", "tostring($c and tame($n))", "tostring($o)", "$o.missing",
			"('%5s|%d|%.2f'):format($t, small($n), tame($n))", "(($s):gsub('%d', '#'))", "(($s):match('%a+') or '')",
			"($t):rep(small($n))",
		},
		kindAny: {
			"$c", "$c", "$n", "$s", "$l", "$o", "$a and $a", "$a or $a", "($a or $a) and $a", "not $a and $a",
			"(true or $a) and $a or $a", "($a and $a or $a)", "$r.x", "$r.y", "$r[$k]", "$l[$n]", "rawget($o, $k)",
			"(show($A))", "(select(2, 0, $A))", "getmetatable($o) == class",
		},
		kindList: {
			"{$N}", "{$N;}", "{$n, $n, name = show($A)}", "{x = $a, $N}", "{0, [1] = $n, $N}", "{unpack($l)}",
			"($c and $l or $l)",
		},
		kindRecord: {
			"{x = $a, y = $a}", "{$A}", "{[$k] = $a, $a, x = $a}", "setmetatable({y = $a}, {__index = $r})",
			"setmetatable({}, {__newindex = $r})",
		},
		kindObject:  {"setmetatable({n = $n}, class)"},
		kindMistake: {"nil", "false", "true"},
	}
	conditions = []string{
		"$n < $n", "$n <= $n", "$n > $n", "$n >= $n", "$n == $n", "($a) ~= ($a)", "($a) == nil", "$s < $s", "$s >= $s",
		"$s == $s", "$o < $o", "$o <= $o", "$o == $o", "$o ~= $r", "not ($a)", "not not ($a)", "($c and $c)",
		"($c or $c)", "not ($c or $c and $c)", "not ($a) == true", "rawequal($a, ($a))", "true", "false",
	}
	// Most of the mistakes throw an error.
	mistakes = []string{
		"$m + 1", "$n * $m", "-$m", "#$m", "$m.x", "$m[$n]", "$m()", "$m:go()", "$m .. $t", "$t .. $m .. $t",
		"$t .. $t .. $m", "$m < 1", "$n <= $s", "$l > $l", "$r.absent.x", "$r.absent()", "$r:absent()", "$l[-1].x",
		"$l.absent + 1", "absent()", "absent.x", "'a' + 1", "$l .. $t", "$l()", "($s):absent()", "({[$m] = 1})",
		"string.rep($m)", "($s):rep($m)", "math.floor($l)", "ipairs($m)", "setmetatable($l, 1)", "select(0)",
		"error($s)", "error($s, 2)", "error($t, 0)", "error($r)", "error(small($n))", "error()", "assert($m, $s)",
		"assert(($a))", "table.concat({$m, $l, 1}, '', 1, 3)",
	}
	holes = regexp.MustCompile(`\$[a-zA-Z]`)
)

func (g *generator) fill(template string, depth int) string {
	return holes.ReplaceAllStringFunc(template, func(hole string) string { return g.hole(hole[1], depth-1) })
}

func (g *generator) hole(letter byte, depth int) string {
	switch letter {
	case 'n':
		return g.expression(kindNumber, depth)
	case 's':
		return g.expression(kindString, depth)
	case 'a':
		return g.expression(kindAny, depth)
	case 'l':
		return g.prefix(kindList, depth)
	case 'r':
		return g.prefix(kindRecord, depth)
	case 'o':
		return g.prefix(kindObject, depth)
	case 'm':
		return g.prefix(kindMistake, depth)
	case 't':
		return pick(g, leaves[kindString]...)
	case 'c':
		return "(" + g.fill(pick(g, conditions...), depth) + ")"
	case 'k':
		return "(" + g.fill(pick(g, `"x"`, `"y"`, "small($n)", "$s", "true", "1.5"), depth) + ")"
	case 'N':
		return g.values(kindNumber, depth)
	}
	return g.values(kindAny, depth)
}

// prefix is an expression that can be indexed or called.
func (g *generator) prefix(k kind, depth int) string {
	if v, ok := g.variableOf(k); ok && !g.oneIn(5) {
		return v.name
	}
	return "(" + g.expression(k, depth) + ")"
}

// expression has one value, unless it is a call at the end of a list, when all its values are of the kind.
func (g *generator) expression(k kind, depth int) string {
	if depth <= 0 || g.oneIn(4) {
		if v, ok := g.variableOf(k); ok && !g.oneIn(4) {
			return v.name
		}
		return pick(g, leaves[k]...)
	}
	if call, ok := g.call(k, depth); ok && g.oneIn(4) {
		return pick(g, call, "("+call+")")
	}
	if k == kindAny && g.signature.vararg && g.oneIn(8) {
		return "(...)"
	}
	return g.fill(pick(g, forms[k]...), depth)
}

// values is a list of at least one.
func (g *generator) values(k kind, depth int) string {
	list := g.some(1, 3, ", ", func() string { return g.expression(k, depth) })
	if k == kindAny && g.signature.vararg && g.oneIn(3) {
		list += ", ..."
	} else if call, ok := g.call(k, depth); ok && depth > 0 && g.oneIn(3) {
		list += ", " + call
	}
	return list
}

// call calls one of the program's functions, if any gives the kind.
func (g *generator) call(k kind, depth int) (string, bool) {
	f, ok := g.find(func(v variable) bool {
		return v.kind == kindFunction && (k == kindAny || v.signature.result == k)
	})
	if !ok || depth <= 0 {
		return "", false
	}
	params := f.signature.params
	for len(params) > 0 && params[len(params)-1] == kindAny && g.oneIn(3) {
		params = params[:len(params)-1]
	}
	var args []string
	for _, param := range params {
		args = append(args, g.expression(param, depth-1))
	}
	if g.oneIn(2) {
		args = append(args, g.values(kindAny, depth-1))
	}
	return f.name + "(" + strings.Join(args, ", ") + ")", true
}
