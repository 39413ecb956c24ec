package lua

// The syntax tree, which the parser makes and the compiler reads.

// node is a part of the tree. Its line is the one that an error in it is blamed on.
type node interface{ sourceLine() int }

type (
	expression node
	statement  node
)

// onLine makes a struct a node.
type onLine int

func (l onLine) sourceLine() int { return int(l) }

// The expressions.
type (
	constantExpr struct {
		onLine
		value Value
	}
	nameExpr struct {
		onLine
		name string
	}
	varargExpr struct{ onLine }
	// parenExpr has one value, and cannot be assigned to.
	parenExpr struct {
		onLine
		inner expression
	}
	indexExpr struct {
		onLine
		object, key expression
	}
	// callExpr calls the callee or, if it has the name of a method, that method of the callee.
	callExpr struct {
		onLine
		callee expression
		method string
		args   []expression
	}
	unaryExpr struct {
		onLine
		operator string
		operand  expression
	}
	binaryExpr struct {
		onLine
		operator    string
		left, right expression
	}
	// concatExpr is a whole chain of "..".
	concatExpr struct {
		onLine
		parts []expression
	}
	tableExpr struct {
		onLine
		fields []tableField
	}
	functionExpr struct {
		onLine
		params []string
		vararg bool
		body   []statement
	}
)

// tableField has no key if it takes the next number.
type tableField struct{ key, value expression }

// The statements. A callExpr is one too.
type (
	localStmt struct {
		onLine
		names  []string
		values []expression
	}
	localFunctionStmt struct {
		onLine
		name     string
		function *functionExpr
	}
	assignStmt struct {
		onLine
		targets, values []expression
	}
	doStmt struct {
		onLine
		body []statement
	}
	ifStmt struct {
		onLine
		branches  []branch
		otherwise []statement
	}
	whileStmt struct {
		onLine
		branch
	}
	repeatStmt struct {
		onLine
		branch
	}
	numericForStmt struct {
		onLine
		name               string
		first, limit, step expression
		body               []statement
	}
	genericForStmt struct {
		onLine
		names  []string
		values []expression
		body   []statement
	}
	returnStmt struct {
		onLine
		values []expression
	}
	breakStmt struct{ onLine }
	gotoStmt  struct {
		onLine
		label string
	}
	labelStmt struct {
		onLine
		label string
	}
)

type branch struct {
	condition expression
	body      []statement
}

// givesMany reports whether an expression gives any number of values at the end of a list.
func givesMany(e expression) bool {
	switch e.(type) {
	case *callExpr, *varargExpr:
		return true
	}
	return false
}

// bare returns an expression without the parentheses around it.
func bare(e expression) expression {
	for {
		paren, ok := e.(*parenExpr)
		if !ok {
			return e
		}
		e = paren.inner
	}
}
