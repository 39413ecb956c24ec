package mapping

import (
	"cmp"
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"terrace.example/terrace/internal/text/files"
	"terrace.example/terrace/terrain"
)

// File is the name of a world's own additions to the table, in the world's folder.
const File = "import-blocks.txt"

const maxFileBytes = 1 << 20

// standIn takes the place of a block that no table names, and whose name says nothing.
var standIn, _ = terrain.BlockNamed("stand_in")

// Match is our block for one of another game's.
type Match struct {
	// Block is [terrain.Keep] for a place that the other game leaves undefined.
	Block terrain.Block
	// Unmapped is the other game's name, if no table has it. Block is then Guessed from the name, or is the [standIn].
	Unmapped string
	Guessed  bool
	// Unjoined is set if the other game's state does not say how the block joins its neighbours.
	Unjoined bool
}

// Lookup finds a block by our own name for it.
type Lookup func(name string) (terrain.Block, bool)

// Table maps other games' names to our blocks.
type Table struct {
	// layers are a user's files, which are tried in order before the built-in tables.
	layers []*layer
	named  Lookup
}

// layer is one of a user's files. Its plain names are tried before its patterns.
type layer struct {
	blocks map[string]terrain.Block
	// patterns are in the order of the file.
	patterns []string
}

// BuiltIn returns the built-in table, which knows only the built-in blocks.
func BuiltIn() *Table { return &Table{named: builtInNamed} }

func builtInNamed(name string) (terrain.Block, bool) {
	return terrain.BlockNamed(strings.TrimPrefix(name, terrain.OwnPrefix))
}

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
	return &Table{layers, named}, nil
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

// find looks up a name with its namespace, given any properties as KEY=VALUE. The block is poseable unless a user's
// file gave it a state, such as slab:upper, which then overrides the other game's.
func (t *Table) find(game *dictionary, name string, properties []string) (_ Match, poseable bool) {
	lower := strings.ToLower(name)
	for _, l := range t.layers {
		if block, ok := l.find(lower); ok {
			return Match{Block: block}, block.Info().State == ""
		}
	}
	if block, ok := game.read(lower, properties); ok {
		return Match{Block: block}, true
	}
	if block, ok := t.ownBlock(name); ok {
		return Match{Block: block}, false
	}
	if block, ok := guess(lower); ok {
		return Match{Block: block, Unmapped: name, Guessed: true}, true
	}
	return Match{Block: standIn, Unmapped: cmp.Or(name, "(no name)")}, false
}

// fromOwn undoes the respelling of a state, as other games' names cannot hold a colon or a comma.
var fromOwn = strings.NewReplacer("/", ":", "-", ",")

// ownBlock reads a name such as terrace:door/east-open, which older exports gave to blocks that the other game lacked.
// If a mod could have that name, then it was a mod's block, and the built-in one of the same name is another.
func (t *Table) ownBlock(name string) (terrain.Block, bool) {
	own, ok := strings.CutPrefix(name, terrain.OwnPrefix)
	if !ok {
		return terrain.Air, false
	}
	block, ok := t.named(fromOwn.Replace(own))
	return block, ok && !strings.HasPrefix(block.ID(), terrain.OwnPrefix)
}

func (l *layer) find(name string) (terrain.Block, bool) {
	if block, ok := l.blocks[name]; ok {
		return block, true
	}
	for _, pattern := range l.patterns {
		if matches(pattern, name) {
			return l.blocks[pattern], true
		}
	}
	return terrain.Air, false
}

// matches reports whether a name fits a pattern, in which * is any text.
func matches(pattern, name string) bool {
	fits, _ := path.Match(pattern, name) // a bad pattern fits nothing
	return fits
}

func matchesAny(patterns []string, name string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool { return matches(pattern, name) })
}

// Knowing returns the built-in table, for a world whose blocks a function finds. It reads no file.
func Knowing(named Lookup) *Table { return &Table{named: named} }
