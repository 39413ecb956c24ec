package lua

import (
	"strconv"

	"github.com/yuin/gopher-lua/ast"
)

const (
	// maxNesting bounds the recursion of the rewriter and the compiler. A chain of elseif or of
	// operators nests too.
	maxNesting = 500
	// maxName keeps the lookup of a global or a method within one instruction's work.
	maxName = 100
)

// refusal is source that we do not compile.
type refusal struct {
	line   int
	reason string
}

// rewriter replaces the operations whose cost the virtual machine does not show by calls of the
// operators, which are locals with names that no script can spell.
type rewriter struct{ depth int }

// rewrite returns a chunk that takes the operators, and returns the file as a function.
func rewrite(file []ast.Stmt) []ast.Stmt {
	operators := &ast.LocalAssignStmt{Exprs: []ast.Expr{&ast.Comma3Expr{}}}
	for op := range operatorCount {
		operators.Names = append(operators.Names, op.name())
	}
	body := &ast.FunctionExpr{ParList: &ast.ParList{HasVargs: true}, Stmts: new(rewriter).block(file)}
	return []ast.Stmt{operators, &ast.ReturnStmt{Exprs: []ast.Expr{body}}}
}

// placed gives a new node the lines of the one that it stands for.
func placed[N ast.PositionHolder](node N, like ast.PositionHolder) N {
	node.SetLine(like.Line())
	node.SetLastLine(like.LastLine())
	return node
}

func local(name string, like ast.PositionHolder) ast.Expr {
	return placed(&ast.IdentExpr{Value: name}, like)
}

// call takes one value from each argument, and gives one.
func (op operator) call(like ast.PositionHolder, args ...ast.Expr) *ast.FuncCallExpr {
	for _, arg := range args {
		switch arg := arg.(type) {
		case *ast.FuncCallExpr:
			arg.AdjustRet = true
		case *ast.Comma3Expr:
			arg.AdjustRet = true
		}
	}
	return placed(&ast.FuncCallExpr{Func: local(op.name(), like), Args: args, AdjustRet: true}, like)
}

func (op operator) statement(like ast.PositionHolder, args ...ast.Expr) ast.Stmt {
	return placed(&ast.FuncCallStmt{Expr: op.call(like, args...)}, like)
}

func (r *rewriter) enter(node ast.PositionHolder) {
	r.depth++
	if r.depth > maxNesting {
		panic(refusal{node.Line(), "it nests too deeply; split it up"})
	}
}

func checkName(name string, node ast.PositionHolder) {
	if len(name) > maxName {
		panic(refusal{node.Line(), "a name has more than " + strconv.Itoa(maxName) + " letters"})
	}
}

func (r *rewriter) block(statements []ast.Stmt) []ast.Stmt {
	var out []ast.Stmt
	for _, statement := range statements {
		r.enter(statement)
		out = append(out, r.statement(statement)...)
		r.depth--
	}
	return out
}

func (r *rewriter) statement(statement ast.Stmt) []ast.Stmt {
	switch s := statement.(type) {
	case *ast.AssignStmt:
		return []ast.Stmt{r.assign(s)}
	case *ast.FuncDefStmt:
		target := s.Name.Func
		if target == nil {
			key := placed(&ast.StringExpr{Value: s.Name.Method}, s)
			target = placed(&ast.AttrGetExpr{Object: s.Name.Receiver, Key: key}, s)
			s.Func.ParList.Names = append([]string{"self"}, s.Func.ParList.Names...)
		}
		return []ast.Stmt{r.assign(placed(&ast.AssignStmt{Lhs: []ast.Expr{target}, Rhs: []ast.Expr{s.Func}}, s))}
	case *ast.LocalAssignStmt:
		if len(s.Names) == 1 && len(s.Exprs) == 1 {
			// The compiler knows a local function, which can see itself, by this shape.
			if f, ok := s.Exprs[0].(*ast.FunctionExpr); ok {
				f.Stmts = r.block(f.Stmts)
				return []ast.Stmt{s, opMade.statement(s, local(s.Names[0], s))}
			}
		}
		r.list(s.Exprs)
	case *ast.FuncCallStmt:
		s.Expr = r.expression(s.Expr)
	case *ast.DoBlockStmt:
		s.Stmts = r.block(s.Stmts)
	case *ast.WhileStmt:
		s.Condition, s.Stmts = r.expression(s.Condition), r.block(s.Stmts)
	case *ast.RepeatStmt:
		s.Condition, s.Stmts = r.expression(s.Condition), r.block(s.Stmts)
	case *ast.IfStmt:
		s.Condition, s.Then, s.Else = r.expression(s.Condition), r.block(s.Then), r.block(s.Else)
	case *ast.NumberForStmt:
		s.Init, s.Limit, s.Step = r.expression(s.Init), r.expression(s.Limit), r.expression(s.Step)
		s.Stmts = r.block(s.Stmts)
	case *ast.GenericForStmt:
		r.list(s.Exprs)
		s.Stmts = r.block(s.Stmts)
	case *ast.ReturnStmt:
		r.list(s.Exprs)
	}
	return []ast.Stmt{statement}
}

// assign sends writes to tables through an operator. With several targets, all that the statement
// reads is first put in locals, as Lua reads before it writes.
func (r *rewriter) assign(s *ast.AssignStmt) ast.Stmt {
	r.list(s.Rhs)
	if len(s.Lhs) == 1 && len(s.Rhs) == 1 {
		if field, ok := s.Lhs[0].(*ast.AttrGetExpr); ok {
			return opSet.statement(s, r.expression(field.Object), r.expression(field.Key), s.Rhs[0])
		}
		r.list(s.Lhs)
		return s
	}
	var reads, writes []ast.Stmt
	values := placed(&ast.LocalAssignStmt{Exprs: s.Rhs}, s)
	for i, target := range s.Lhs {
		table, key, value := "(table "+strconv.Itoa(i), "(key "+strconv.Itoa(i), "(value "+strconv.Itoa(i)
		values.Names = append(values.Names, value)
		if field, ok := target.(*ast.AttrGetExpr); ok {
			parts := []ast.Expr{r.expression(field.Object), r.expression(field.Key)}
			reads = append(reads, placed(&ast.LocalAssignStmt{Names: []string{table, key}, Exprs: parts}, s))
			writes = append(writes, opSet.statement(s, local(table, s), local(key, s), local(value, s)))
		} else {
			write := &ast.AssignStmt{Lhs: []ast.Expr{r.expression(target)}, Rhs: []ast.Expr{local(value, s)}}
			writes = append(writes, placed(write, s))
		}
	}
	return placed(&ast.DoBlockStmt{Stmts: append(append(reads, values), writes...)}, s)
}

// list rewrites expressions of which the last may give many values.
func (r *rewriter) list(expressions []ast.Expr) {
	for i := range expressions {
		expressions[i] = r.last(expressions[i], i == len(expressions)-1)
	}
}

func (r *rewriter) last(e ast.Expr, last bool) ast.Expr {
	if dots, ok := e.(*ast.Comma3Expr); ok && last && !dots.AdjustRet {
		return placed(&ast.FuncCallExpr{Func: local(opSpread.name(), e), Args: []ast.Expr{e}}, e)
	}
	return r.expression(e)
}

func (r *rewriter) expression(expression ast.Expr) ast.Expr {
	if expression == nil {
		return nil
	}
	r.enter(expression)
	defer func() { r.depth-- }()
	switch e := expression.(type) {
	case *ast.IdentExpr:
		checkName(e.Value, e)
	case *ast.AttrGetExpr:
		e.Object, e.Key = r.expression(e.Object), r.weighed(e.Key)
	case *ast.TableExpr:
		for i, field := range e.Fields {
			field.Key, field.Value = r.weighed(field.Key), r.last(field.Value, field.Key == nil && i == len(e.Fields)-1)
		}
		return opMade.call(e, e)
	case *ast.FunctionExpr:
		e.Stmts = r.block(e.Stmts)
		return opMade.call(e, e)
	case *ast.FuncCallExpr:
		checkName(e.Method, e)
		e.Func, e.Receiver = r.expression(e.Func), r.expression(e.Receiver)
		r.list(e.Args)
	case *ast.LogicalOpExpr:
		e.Lhs, e.Rhs = r.expression(e.Lhs), r.expression(e.Rhs)
	case *ast.RelationalOpExpr:
		// Comparing takes no longer than the shorter side.
		if light(e.Lhs) {
			e.Lhs, e.Rhs = r.expression(e.Lhs), r.expression(e.Rhs)
		} else {
			e.Lhs, e.Rhs = r.expression(e.Lhs), r.weighed(e.Rhs)
		}
	case *ast.StringConcatOpExpr:
		return r.concatenation(e)
	case *ast.ArithmeticOpExpr:
		e.Lhs, e.Rhs = r.expression(e.Lhs), r.expression(e.Rhs)
		switch e.Operator {
		case "%":
			return opModulo.call(e, e.Lhs, e.Rhs)
		case "^":
			return opPower.call(e, e.Lhs, e.Rhs)
		}
	case *ast.UnaryMinusOpExpr:
		e.Expr = r.expression(e.Expr)
	case *ast.UnaryNotOpExpr:
		e.Expr = r.expression(e.Expr)
	case *ast.UnaryLenOpExpr:
		return opLength.call(e, r.expression(e.Expr))
	}
	return expression
}

// concatenation joins a chain in one call, as far as the registers allow.
func (r *rewriter) concatenation(e *ast.StringConcatOpExpr) ast.Expr {
	const chain = 32
	parts, rest := []ast.Expr{r.expression(e.Lhs)}, e.Rhs
	for len(parts) < chain {
		next, ok := rest.(*ast.StringConcatOpExpr)
		if !ok {
			break
		}
		parts, rest = append(parts, r.expression(next.Lhs)), next.Rhs
	}
	return opConcatenate.call(e, append(parts, r.expression(rest))...)
}

// light reports whether an expression cannot be a long string.
func light(e ast.Expr) bool {
	if text, ok := e.(*ast.StringExpr); ok {
		return len(text.Value) <= shortString
	}
	switch e.(type) {
	case nil, *ast.NumberExpr, *ast.NilExpr, *ast.TrueExpr, *ast.FalseExpr:
		return true
	}
	return false
}

// weighed rewrites an expression whose value will be hashed or compared.
func (r *rewriter) weighed(e ast.Expr) ast.Expr {
	if light(e) {
		return e
	}
	return opWeigh.call(e, r.expression(e))
}
