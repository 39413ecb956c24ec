package lua

// precedence is how tightly each binary operator binds.
var precedence = map[string]int{
	"or":  1,
	"and": 2,
	"<":   3, ">": 3, "<=": 3, ">=": 3, "~=": 3, "==": 3,
	"..": 4,
	"+":  5, "-": 5,
	"*": 6, "/": 6, "%": 6,
	"^": 8,
}

const unaryPrecedence = 7

var keywordValues = map[string]Value{"nil": nil, "true": Bool(true), "false": Bool(false)}

func (p *parser) expressions() []expression {
	list := []expression{p.expression()}
	for p.accept(",") {
		list = append(list, p.expression())
	}
	return list
}

func (p *parser) expression() expression { return p.tighterThan(0) }

// tighterThan reads an expression, up to the first operator whose precedence is no more than a floor.
func (p *parser) tighterThan(floor int) expression {
	p.descend()
	defer p.ascend()
	left := p.unary()
	for precedence[p.token.kind] > floor {
		if p.at("..") {
			left = p.concatenation(left)
			continue
		}
		operator := p.take().kind
		binds := precedence[operator]
		if operator == "^" { // it groups from the right
			binds--
		}
		right := p.tighterThan(binds)
		left = &binaryExpr{p.taken, operator, left, right}
	}
	return left
}

func (p *parser) concatenation(first expression) expression {
	parts := []expression{first}
	for p.accept("..") {
		parts = append(parts, p.tighterThan(precedence[".."]))
	}
	return &concatExpr{p.taken, parts}
}

func (p *parser) unary() expression {
	if !p.at("not") && !p.at("-") && !p.at("#") {
		return p.simple()
	}
	operator := p.take().kind
	operand := p.tighterThan(unaryPrecedence)
	if constant, ok := operand.(*constantExpr); ok && operator == "-" {
		// The compiler could not tell a constant -0 from 0, as they are equal.
		if n, ok := constant.value.(Number); ok && n != 0 {
			return &constantExpr{p.taken, -n}
		}
	}
	return &unaryExpr{p.taken, operator, operand}
}

func (p *parser) simple() expression {
	line := onLine(p.token.line)
	switch p.token.kind {
	case tokenNumber, tokenString:
		return &constantExpr{line, p.take().value}
	case "nil", "true", "false":
		return &constantExpr{line, keywordValues[p.take().kind]}
	case "...":
		if !p.vararg {
			p.fail("cannot use '...' outside a vararg function")
		}
		p.take()
		return &varargExpr{line}
	case "{":
		return p.table()
	case "function":
		return p.function(p.take(), nil)
	}
	return p.suffixed()
}

func (p *parser) primary() expression {
	line := onLine(p.token.line)
	if p.at(tokenName) {
		return &nameExpr{line, p.name()}
	}
	if !p.at("(") {
		p.fail("unexpected symbol")
	}
	opener := p.take()
	inner := p.expression()
	p.expectClosing(")", opener)
	return &parenExpr{line, inner}
}

// suffixed reads a name or an expression in parentheses, and any indexes and calls after it.
func (p *parser) suffixed() expression {
	e := p.primary()
	for {
		switch p.token.kind {
		case ".":
			p.take()
			e = p.field(e)
		case "[":
			key := p.bracketed()
			e = &indexExpr{p.taken, e, key}
		case ":":
			p.take()
			e = p.call(e, p.name())
		case "(", "{", tokenString:
			e = p.call(e, "")
		default:
			return e
		}
	}
}

// field reads the name after a dot.
func (p *parser) field(object expression) expression {
	key := p.nameAsKey()
	return &indexExpr{p.taken, object, key}
}

func (p *parser) nameAsKey() expression {
	name := p.name()
	return &constantExpr{p.taken, String(name)}
}

func (p *parser) bracketed() expression {
	p.expect("[")
	key := p.expression()
	p.expect("]")
	return key
}

func (p *parser) call(callee expression, method string) expression {
	e := &callExpr{onLine: onLine(p.token.line), callee: callee, method: method}
	switch p.token.kind {
	case "{", tokenString:
		e.args = []expression{p.simple()}
	case "(":
		opener := p.take()
		if !p.at(")") {
			e.args = p.expressions()
		}
		p.expectClosing(")", opener)
	default:
		p.fail("function arguments expected")
	}
	return e
}

func (p *parser) table() expression {
	opener := p.take()
	e := &tableExpr{onLine: p.taken}
	for !p.at("}") {
		var field tableField
		if p.at("[") {
			field.key = p.bracketed()
		} else if p.at(tokenName) && p.ahead.kind == "=" {
			field.key = p.nameAsKey()
		}
		if field.key != nil {
			p.expect("=")
		}
		field.value = p.expression()
		e.fields = append(e.fields, field)
		if !p.at(",") && !p.at(";") {
			break
		}
		for p.at(",") || p.at(";") { // Lua takes only one, but mods may have more
			p.take()
		}
	}
	p.expectClosing("}", opener)
	return e
}

// function reads the parameters, which follow any that are given, and the body.
func (p *parser) function(opener token, params []string) *functionExpr {
	e := &functionExpr{onLine: onLine(opener.line), params: params}
	p.expect("(")
	for more := !p.at(")"); more; more = p.accept(",") {
		if p.accept("...") {
			e.vararg = true
			break
		}
		e.params = append(e.params, p.name())
	}
	p.expect(")")
	outer := p.vararg
	p.vararg = e.vararg
	e.body = p.blockToEnd(opener)
	p.vararg = outer
	return e
}
