package lua

// maxNesting bounds the parser's recursion.
const maxNesting = 1000

// parser makes a syntax tree by recursive descent, after the grammar in the manual.
type parser struct {
	lexer lexer
	// token is the next to be taken, and ahead the one after it.
	token, ahead token
	// taken is the line of the last token that was taken.
	taken onLine
	depth int
	// vararg is whether the function being read has "...".
	vararg bool
}

// parse returns a file as a function.
func parse(source string) *functionExpr {
	p := parser{lexer: lexer{rest: source, line: 1}, vararg: true}
	p.take()
	p.take()
	body := p.block()
	p.expect(tokenEnd)
	return &functionExpr{vararg: true, body: body}
}

func (p *parser) take() token {
	taken := p.token
	p.taken = onLine(taken.line)
	p.token = p.ahead
	p.ahead = p.lexer.next()
	return taken
}

func (p *parser) at(kind string) bool { return p.token.kind == kind }

// accept takes the next token if it is of a kind.
func (p *parser) accept(kind string) bool {
	found := p.at(kind)
	if found {
		p.take()
	}
	return found
}

func (p *parser) fail(reason string) {
	refuse(p.token.line, "%s near '%.40s'", reason, p.token.text)
}

func (p *parser) expect(kind string) token {
	if !p.at(kind) {
		p.fail("'" + kind + "' expected")
	}
	return p.take()
}

// expectClosing takes the token that ends what another began.
func (p *parser) expectClosing(kind string, opener token) {
	if !p.at(kind) && opener.line != p.token.line {
		refuse(p.token.line, "'%s' expected (to close '%s' at line %d) near '%.40s'",
			kind, opener.text, opener.line, p.token.text)
	}
	p.expect(kind)
}

func (p *parser) name() string { return p.expect(tokenName).text }

func (p *parser) names() []string {
	names := []string{p.name()}
	for p.accept(",") {
		names = append(names, p.name())
	}
	return names
}

func (p *parser) descend() {
	p.depth++
	if p.depth > maxNesting {
		refuse(p.token.line, tooDeep)
	}
}

func (p *parser) ascend() { p.depth-- }

const tooDeep = "it nests too deeply; split it up"
