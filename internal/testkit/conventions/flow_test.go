package conventions

import (
	"go/ast"
	"go/constant"
	"go/types"
	"slices"
)

// expr is an expression, with the types of its package.
type expr struct {
	ast.Expr
	pkg *typed
}

func (e expr) sub(part ast.Expr) expr { return expr{ast.Unparen(part), e.pkg} }

// text returns the expression's value, if it is a constant string.
func (e expr) text() (string, bool) {
	value := e.pkg.info.Types[e.Expr].Value
	if value == nil || value.Kind() != constant.String {
		return "", false
	}
	return constant.StringVal(value), true
}

// object returns the variable, field or function that the expression names, or nil. An element of a
// slice or a map counts as the whole, and an instance of something generic as its declaration.
func (e expr) object() types.Object {
	switch x := e.Expr.(type) {
	case *ast.SelectorExpr:
		return e.sub(x.Sel).object()
	case *ast.IndexExpr:
		return e.sub(x.X).object()
	case *ast.IndexListExpr:
		return e.sub(x.X).object()
	case *ast.Ident:
		switch object := e.pkg.info.ObjectOf(x).(type) {
		case *types.Var:
			return object.Origin()
		case *types.Func:
			return object.Origin()
		}
	}
	return nil
}

// flows holds every expression that is put in each variable, field or parameter, and every one that
// each function returns first. It takes no account of order or of conditions.
type flows map[types.Object][]expr

func findFlows(packages []typed) flows {
	f := flows{}
	var indirect []expr // calls through an interface or a variable
	var declared []*types.Signature
	for i := range packages {
		for _, file := range packages[i].files {
			in := expr{pkg: &packages[i]}
			for node := range ast.Preorder(file) {
				switch node := node.(type) {
				case *ast.AssignStmt:
					f.assign(in, node.Lhs, node.Rhs)
				case *ast.ValueSpec:
					for i, value := range node.Values {
						f.add(in.sub(node.Names[i]).object(), in.sub(value))
					}
				case *ast.CompositeLit:
					f.fill(in, node)
				case *ast.CallExpr:
					callee, isFunc := in.sub(node.Fun).object().(*types.Func)
					if isFunc && !isAbstract(callee) {
						f.pass(in.sub(node), callee.Signature())
					} else {
						indirect = append(indirect, in.sub(node))
					}
				case *ast.FuncLit:
					declared = append(declared, in.pkg.info.TypeOf(node).(*types.Signature))
				case *ast.FuncDecl:
					function := in.pkg.info.Defs[node.Name].(*types.Func)
					declared = append(declared, function.Signature())
					f.addReturns(in, function, node)
				}
			}
		}
	}
	// An indirect call may reach any function of its type.
	for _, call := range indirect {
		called := call.pkg.info.TypeOf(call.Expr.(*ast.CallExpr).Fun)
		for _, signature := range declared {
			if called != nil && types.Identical(called.Underlying(), signature) {
				f.pass(call, signature)
			}
		}
	}
	return f
}

func isAbstract(function *types.Func) bool {
	receiver := function.Signature().Recv()
	return receiver != nil && types.IsInterface(receiver.Type())
}

func (f flows) add(to types.Object, value expr) {
	if to != nil {
		f[to] = append(f[to], value)
	}
}

func (f flows) assign(in expr, left, right []ast.Expr) {
	for i, value := range right {
		f.add(in.sub(left[i]).object(), in.sub(value))
	}
}

func (f flows) pass(call expr, to *types.Signature) {
	args := call.Expr.(*ast.CallExpr).Args
	for i, arg := range args[:min(len(args), to.Params().Len())] {
		f.add(to.Params().At(i), call.sub(arg))
	}
}

func (f flows) fill(in expr, literal *ast.CompositeLit) {
	filled := in.pkg.info.TypeOf(literal)
	if filled == nil {
		return
	}
	if pointer, ok := filled.Underlying().(*types.Pointer); ok {
		filled = pointer.Elem()
	}
	fields, isStruct := filled.Underlying().(*types.Struct)
	if !isStruct {
		return
	}
	for i, element := range literal.Elts {
		if pair, keyed := element.(*ast.KeyValueExpr); keyed {
			f.add(in.sub(pair.Key).object(), in.sub(pair.Value))
		} else {
			f.add(fields.Field(i).Origin(), in.sub(element))
		}
	}
}

func (f flows) addReturns(in expr, function *types.Func, declaration *ast.FuncDecl) {
	ast.Inspect(declaration, func(node ast.Node) bool {
		if statement, ok := node.(*ast.ReturnStmt); ok && len(statement.Results) > 0 {
			f.add(function, in.sub(statement.Results[0]))
		}
		_, isInnerFunction := node.(*ast.FuncLit)
		return !isInnerFunction
	})
}

// origins follows a variable back through other variables and through the results of our own functions.
// It returns the expressions at which that stops.
func (f flows) origins(of types.Object) (origins []expr) {
	seen := []types.Object{of}
	for i := 0; i < len(seen); i++ {
		for _, value := range f[seen[i]] {
			from := value.object()
			if call, ok := value.Expr.(*ast.CallExpr); ok {
				from = value.sub(call.Fun).object()
			}
			if len(f[from]) == 0 {
				origins = append(origins, value)
			} else if !slices.Contains(seen, from) {
				seen = append(seen, from)
			}
		}
	}
	return origins
}
