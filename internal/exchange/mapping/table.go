package mapping

import (
	"cmp"
	_ "embed"
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"terrace.example/terrace/internal/text/files"
	"terrace.example/terrace/terrain"
)

// File is the name of a world's own additions to the table, in the world's folder.
const File = "import-blocks.txt"

const maxFileBytes = 1 << 20

//go:embed blocks.txt
var builtInText string

// StandIn takes the place of a block that no table names.
var StandIn, _ = terrain.BlockNamed("stand_in")

// Match is our block for one of another game's.
type Match struct {
	// Block is [terrain.Keep] for a place that the other game leaves undefined.
	Block terrain.Block
	// Unmapped is the other game's name, if no table has it. Block is then Guessed from the name, or is the [StandIn].
	Unmapped string
	Guessed  bool
	// Unjoined is set if the other game's state does not say how the block joins its neighbours.
	Unjoined bool
}

// Lookup finds a block by our own name for it.
type Lookup func(name string) (terrain.Block, bool)

// Table maps other games' names to our blocks.
type Table struct {
	// layers are tried in order: a user's files, and last the built-in one.
	layers []*layer
	named  Lookup
}

// layer is one file. Its plain names are tried before its patterns.
type layer struct {
	blocks map[string]terrain.Block
	// names and patterns are in the order of the file.
	names, patterns []string
}

var builtInLayer = sync.OnceValue(func() *layer {
	l, err := parse("the built-in table", builtInText, terrain.BlockNamed)
	if err != nil {
		panic(err)
	}
	return l
})

// BuiltIn returns the built-in table, which knows only the built-in blocks.
func BuiltIn() *Table { return &Table{[]*layer{builtInLayer()}, terrain.BlockNamed} }

// Load returns the table for a world. It tries the files at some paths in order, then the world's own
// [File] if there is one, and then the built-in table.
func Load(named Lookup, world string, paths ...string) (*Table, error) {
	var layers []*layer
	for _, name := range paths {
		l, err := parseFile(name, named)
		if err != nil {
			return nil, err
		}
		layers = append(layers, l)
	}
	own, err := parseFile(filepath.Join(world, File), named)
	if err == nil {
		layers = append(layers, own)
	} else if !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	return &Table{append(layers, builtInLayer()), named}, nil
}

func parseFile(name string, named Lookup) (*layer, error) {
	text, err := files.ReadText(name, maxFileBytes)
	if err != nil {
		return nil, err
	}
	return parse(name, text, named)
}

// With returns a table that tries the lines of a text first, and then t. File names the text in errors.
func (t *Table) With(file, text string) (*Table, error) {
	l, err := parse(file, text, t.named)
	if err != nil {
		return nil, err
	}
	return &Table{slices.Concat([]*layer{l}, t.layers), t.named}, nil
}

// ownSpace is the namespace in which an export names those of our blocks that the other game lacks.
// Its names cannot hold a colon or a comma, so ours are respelt.
const ownSpace = "terrace:"

var (
	toOwn   = strings.NewReplacer(":", "/", ",", "-")
	fromOwn = strings.NewReplacer("/", ":", "-", ",")
)

func ownName(b terrain.Block) string { return ownSpace + toOwn.Replace(b.String()) }

// find looks up a name with its namespace. The block is poseable unless the table gave it a state, such
// as slab:upper, which then overrides the other game's.
func (t *Table) find(name string) (_ Match, poseable bool) {
	lower := strings.ToLower(name)
	for _, l := range t.layers {
		if block, ok := l.find(lower); ok {
			return Match{Block: block}, block.Info().State == ""
		}
	}
	if own, ok := strings.CutPrefix(name, ownSpace); ok {
		if block, ok := t.named(fromOwn.Replace(own)); ok {
			return Match{Block: block}, false
		}
	}
	return Match{Block: StandIn, Unmapped: cmp.Or(name, "(no name)")}, false
}

func (l *layer) find(name string) (terrain.Block, bool) {
	if block, ok := l.blocks[name]; ok {
		return block, true
	}
	for _, pattern := range l.patterns {
		if matches, _ := path.Match(pattern, name); matches {
			return l.blocks[pattern], true
		}
	}
	return terrain.Air, false
}

// namesOf returns the built-in table's plain names for any pose of a block, best first.
func (t *Table) namesOf(b terrain.Block) (names []string) {
	builtIn := builtInLayer()
	for _, name := range builtIn.names {
		if builtIn.blocks[name].Info().Name == b.Info().Name {
			names = append(names, name)
		}
	}
	return names
}
