package conventions

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
)

const (
	module = "terrace.example/terrace/"
	root   = "../../.."
)

// positions holds those of the project's files and of the samples, by their paths from the root.
var positions = token.NewFileSet()

// violation says what is wrong at a place.
func violation(at token.Pos, format string, args ...any) string {
	place := positions.Position(at)
	return fmt.Sprintf("%s:%d: ", place.Filename, place.Line) + fmt.Sprintf(format, args...)
}

func wantNone(t *testing.T, violations []string) {
	t.Helper()
	for _, v := range violations {
		t.Error(v)
	}
}

// want fails unless each violation contains the text at the same place in a list.
func want(t *testing.T, violations []string, texts ...string) {
	t.Helper()
	if !slices.EqualFunc(violations, texts, strings.Contains) {
		t.Errorf("got\n\t%s\nwant\n\t%s", strings.Join(violations, "\n\t"), strings.Join(texts, "\n\t"))
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// run returns what a command prints in a folder.
func run(dir, program string, args ...string) ([]byte, error) {
	var stderr bytes.Buffer
	command := exec.Command(program, args...)
	command.Dir, command.Stderr = dir, &stderr
	// With cgo off, the go command would hide the files that use it.
	command.Env = append(os.Environ(), "CGO_ENABLED=1")
	out, err := command.Output()
	if err != nil {
		return nil, fmt.Errorf("%s: %w\n%s", command, err, &stderr)
	}
	return out, nil
}

// source is a Go file.
type source struct {
	text   string
	syntax *ast.File
}

func parse(path, text string) (source, error) {
	syntax, err := parser.ParseFile(positions, path, text, parser.SkipObjectResolution)
	return source{text, syntax}, err
}

// readSources returns every Go file by its path, including tests and those for other systems.
var readSources = sync.OnceValues(func() (map[string]source, error) {
	project := os.DirFS(root)
	sources := map[string]source{}
	err := fs.WalkDir(project, ".", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && path != "." && strings.HasPrefix(entry.Name(), "."):
			return fs.SkipDir
		case entry.IsDir() || !strings.HasSuffix(path, ".go"):
			return nil
		}
		text, err := fs.ReadFile(project, path)
		if err != nil {
			return err
		}
		sources[path], err = parse(path, string(text))
		return err
	})
	return sources, err
})

// listed is a package as the go command describes it.
type listed struct {
	ImportPath        string
	Standard          bool
	GoFiles, CgoFiles []string
	Imports           []string
	// Export is the path of the compiler's description of the package's types.
	Export string
}

// typed is one of the project's packages, without its tests.
type typed struct {
	name  string // its folder
	files []*ast.File
	info  *types.Info
}

// project is the module and all that it imports, for the system that the tests run on.
type project struct {
	// listed has each package after those that it imports.
	listed []listed
	typed  []typed
	// ours is checked from source, so that a name is one object in all the packages that use it.
	ours   map[string]*types.Package
	others types.Importer
}

func loadProject(t *testing.T) *project {
	t.Helper()
	p, err := loadProjectOnce()
	check(t, err)
	return p
}

var loadProjectOnce = sync.OnceValues(func() (*project, error) {
	sources, err := readSources()
	if err != nil {
		return nil, err
	}
	const fields = "-json=ImportPath,Standard,GoFiles,CgoFiles,Imports,Export"
	out, err := run(root, "go", "list", "-buildvcs=false", "-deps", "-export", fields, "./...")
	if err != nil {
		return nil, err
	}
	exports := map[string]string{}
	open := func(path string) (io.ReadCloser, error) { return os.Open(exports[path]) }
	p := &project{ours: map[string]*types.Package{}, others: importer.ForCompiler(positions, "gc", open)}
	for decoder := json.NewDecoder(bytes.NewReader(out)); decoder.More(); {
		var next listed
		if err := decoder.Decode(&next); err != nil {
			return nil, err
		}
		p.listed = append(p.listed, next)
		exports[next.ImportPath] = next.Export
		name, isOurs := strings.CutPrefix(next.ImportPath, module)
		if !isOurs {
			continue
		}
		var files []*ast.File
		for _, file := range slices.Concat(next.GoFiles, next.CgoFiles) {
			files = append(files, sources[name+"/"+file].syntax)
		}
		checked, declared, err := p.typeCheck(name, files)
		// What comes from C has no types here. The compiler has accepted those packages already.
		if err != nil && len(next.CgoFiles) == 0 {
			return nil, err
		}
		p.typed = append(p.typed, checked)
		p.ours[next.ImportPath] = declared
	}
	return p, nil
})

func (p *project) Import(path string) (*types.Package, error) {
	if found := p.ours[path]; found != nil {
		return found, nil
	}
	return p.others.Import(path)
}

func (p *project) typeCheck(name string, files []*ast.File) (typed, *types.Package, error) {
	info := &types.Info{
		Types: map[ast.Expr]types.TypeAndValue{},
		Defs:  map[*ast.Ident]types.Object{},
		Uses:  map[*ast.Ident]types.Object{},
	}
	var all error
	config := types.Config{Importer: p, FakeImportC: true, Error: func(err error) { all = errors.Join(all, err) }}
	declared, _ := config.Check(module+name, positions, files, info)
	return typed{name, files, info}, declared, all
}

// member returns a field or a method of one of the project's types.
func (p *project) member(t *testing.T, pkg, typeName, name string) types.Object {
	t.Helper()
	owner := p.ours[module+pkg].Scope().Lookup(typeName)
	found, _, _ := types.LookupFieldOrMethod(owner.Type(), true, nil, name)
	if found == nil {
		t.Fatalf("%s.%s has no %s", pkg, typeName, name)
	}
	return found
}

// sample returns a package of one file, sample.go, which may import the project's packages.
func (p *project) sample(t *testing.T, text string) []typed {
	t.Helper()
	file, err := parse("sample.go", text)
	check(t, err)
	checked, _, err := p.typeCheck("sample", []*ast.File{file.syntax})
	check(t, err)
	return []typed{checked}
}

// markedLines returns the start of a violation for each line of a sample that ends in "// bad".
func markedLines(text string) (places []string) {
	for i, line := range strings.Split(text, "\n") {
		if strings.HasSuffix(line, "// bad") {
			places = append(places, fmt.Sprintf("sample.go:%d: ", i+1))
		}
	}
	return places
}

func writeFiles(t *testing.T, dir string, files map[string]string) {
	t.Helper()
	for name, text := range files {
		check(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
	}
}
