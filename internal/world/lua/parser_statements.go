package lua

func (p *parser) atBlockEnd() bool {
	switch p.token.kind {
	case "end", "else", "elseif", "until", tokenEnd:
		return true
	}
	return false
}

func (p *parser) block() []statement {
	p.descend()
	defer p.ascend()
	var body []statement
	for !p.atBlockEnd() {
		switch p.token.kind {
		case ";":
			p.take()
		case "return":
			return append(body, p.returnStatement())
		default:
			body = append(body, p.statement())
		}
	}
	return body
}

// blockToEnd reads a block and the "end" that matches a token.
func (p *parser) blockToEnd(opener token) []statement {
	body := p.block()
	p.expectClosing("end", opener)
	return body
}

func (p *parser) statement() statement {
	line := onLine(p.token.line)
	switch p.token.kind {
	case "do":
		return &doStmt{line, p.blockToEnd(p.take())}
	case "if":
		return p.ifStatement()
	case "while":
		opener := p.take()
		condition := p.expression()
		p.expect("do")
		return &whileStmt{line, branch{condition, p.blockToEnd(opener)}}
	case "repeat":
		opener := p.take()
		body := p.block()
		p.expectClosing("until", opener)
		return &repeatStmt{line, branch{p.expression(), body}}
	case "for":
		return p.forStatement()
	case "function":
		return p.functionStatement()
	case "local":
		return p.localStatement()
	case "break":
		p.take()
		return &breakStmt{line}
	case "::":
		p.take()
		label := p.name()
		p.expect("::")
		return &labelStmt{line, label}
	}
	if p.token.text == "goto" && p.ahead.kind == tokenName {
		p.take()
		return &gotoStmt{line, p.name()}
	}
	return p.callOrAssignment()
}

func (p *parser) returnStatement() statement {
	s := &returnStmt{onLine: onLine(p.take().line)}
	if !p.atBlockEnd() && !p.at(";") {
		s.values = p.expressions()
	}
	p.accept(";")
	return s
}

func (p *parser) ifStatement() statement {
	opener := p.take()
	s := &ifStmt{onLine: p.taken}
	for {
		condition := p.expression()
		p.expect("then")
		s.branches = append(s.branches, branch{condition, p.block()})
		if !p.accept("elseif") {
			break
		}
	}
	if p.accept("else") {
		s.otherwise = p.block()
	}
	p.expectClosing("end", opener)
	return s
}

func (p *parser) forStatement() statement {
	opener := p.take()
	line := p.taken
	if p.ahead.kind != "=" {
		s := &genericForStmt{onLine: line, names: p.names()}
		p.expect("in")
		s.values = p.expressions()
		p.expect("do")
		s.body = p.blockToEnd(opener)
		return s
	}
	s := &numericForStmt{onLine: line, name: p.name(), step: &constantExpr{line, Number(1)}}
	p.expect("=")
	s.first = p.expression()
	p.expect(",")
	s.limit = p.expression()
	if p.accept(",") {
		s.step = p.expression()
	}
	p.expect("do")
	s.body = p.blockToEnd(opener)
	return s
}

// functionStatement reads "function a.b:c() end" as an assignment.
func (p *parser) functionStatement() statement {
	opener := p.take()
	line := p.taken
	var target expression = &nameExpr{line, p.name()}
	for p.accept(".") {
		target = p.field(target)
	}
	var params []string
	if p.accept(":") {
		target = p.field(target)
		params = []string{"self"}
	}
	return &assignStmt{line, []expression{target}, []expression{p.function(opener, params)}}
}

func (p *parser) localStatement() statement {
	p.take()
	line := p.taken
	if p.at("function") {
		opener := p.take()
		name := p.name()
		return &localFunctionStmt{line, name, p.function(opener, nil)}
	}
	s := &localStmt{onLine: line, names: p.names()}
	if p.accept("=") {
		s.values = p.expressions()
	}
	return s
}

func (p *parser) callOrAssignment() statement {
	first := p.suffixed()
	if call, ok := bare(first).(*callExpr); ok {
		return call
	}
	targets := []expression{p.assignable(first)}
	for p.accept(",") {
		targets = append(targets, p.assignable(p.suffixed()))
	}
	p.expect("=")
	values := p.expressions()
	return &assignStmt{p.taken, targets, values}
}

func (p *parser) assignable(e expression) expression {
	switch e.(type) {
	case *nameExpr, *indexExpr:
	default:
		p.fail("syntax error")
	}
	return e
}
