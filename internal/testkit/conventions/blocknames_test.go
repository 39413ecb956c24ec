package conventions

import (
	"go/ast"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"testing"
)

// comparing matches the standard functions that test one argument against another.
var comparing = regexp.MustCompile(`^(strings|slices)\.(Has|Contains|Index|Equal|Compare|Cut)`)

// nameTests finds code that compares a block's name with a literal. Such code fails for every block
// that is added later, by us or by a mod. A table that is keyed by name is data, and is allowed.
type nameTests struct {
	// names holds the field and the method that give a block's name.
	names []types.Object
	flows flows
}

// isName reports whether an expression is a block's name, or a local variable that was set to one.
func (n nameTests) isName(e expr) bool {
	direct := func(e expr) bool {
		if call, ok := e.Expr.(*ast.CallExpr); ok {
			e = e.sub(call.Fun)
		}
		return slices.Contains(n.names, e.object())
	}
	variable, _ := e.object().(*types.Var)
	isLocal := variable != nil && variable.Kind() == types.LocalVar
	return direct(e) || isLocal && slices.ContainsFunc(n.flows[variable], direct)
}

// isLiteral reports whether an expression is a constant string that is not empty, or a list with one.
func isLiteral(e expr) bool {
	if list, ok := e.Expr.(*ast.CompositeLit); ok {
		return slices.ContainsFunc(list.Elts, func(element ast.Expr) bool { return isLiteral(e.sub(element)) })
	}
	text, _ := e.text()
	return text != ""
}

// compared returns the expressions that a node compares with one another.
func compared(in expr, node ast.Node) (operands []ast.Expr) {
	switch node := node.(type) {
	case *ast.BinaryExpr:
		if node.Op == token.EQL || node.Op == token.NEQ {
			return []ast.Expr{node.X, node.Y}
		}
	case *ast.SwitchStmt:
		if node.Tag != nil {
			operands = append(operands, node.Tag)
			for _, clause := range node.Body.List {
				operands = append(operands, clause.(*ast.CaseClause).List...)
			}
		}
	case *ast.CallExpr:
		if callee, ok := in.sub(node.Fun).object().(*types.Func); ok && comparing.MatchString(callee.FullName()) {
			return node.Args
		}
	}
	return operands
}

func findNameTests(t *testing.T, p *project, packages []typed) (violations []string) {
	n := nameTests{
		names: []types.Object{p.member(t, "terrain", "BlockInfo", "Name"), p.member(t, "terrain", "Block", "String")},
		flows: findFlows(packages),
	}
	for i := range packages {
		in := expr{pkg: &packages[i]}
		for _, file := range in.pkg.files {
			for node := range ast.Preorder(file) {
				var operands []expr
				for _, operand := range compared(in, node) {
					operands = append(operands, in.sub(operand))
				}
				if slices.ContainsFunc(operands, n.isName) && slices.ContainsFunc(operands, isLiteral) {
					const advice = "this tests a block's name; test a trait, its shape or its material"
					violations = append(violations, violation(node.Pos(), advice))
				}
			}
		}
	}
	return slices.Compact(violations)
}

func TestNoCodeTestsABlocksName(t *testing.T) {
	p := loadProject(t)
	wantNone(t, findNameTests(t, p, p.typed))
}

func TestATestOfABlocksNameIsFound(t *testing.T) {
	const text = `package sample
import ("slices"; "strings"; "terrace.example/terrace/terrain")
const chest = "chest"
func _(b, other terrain.Block, player struct{ Name string }, typed string) {
	info, name := b.Info(), b.String()
	_ = b.Info().Name == "ladder" // bad
	_ = "water:5" != (b.String()) // bad
	_ = info.Name == chest // bad
	_ = name == "sand" // bad
	_ = strings.HasSuffix(info.Name, "leaves") // bad
	_ = slices.Contains([]string{"door", "gate"}, info.Name) // bad
	switch info.Name { case typed, "door": } // bad
	_ = info.Name == other.Info().Name
	_ = info.Name == typed
	_ = info.Name == ""
	_ = player.Name == "ada"
	_ = info.Facing.String() == "north"
	_ = map[string]int{"ladder": 1}[info.Name]
}`
	p := loadProject(t)
	want(t, findNameTests(t, p, p.sample(t, text)), markedLines(text)...)
}
