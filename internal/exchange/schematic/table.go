package schematic

import (
	"cmp"
	_ "embed"
	"errors"
	"fmt"
	"image/color"
	"io/fs"
	"path"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"terrace.example/terrace/internal/text/files"
	"terrace.example/terrace/internal/text/suggest"
	"terrace.example/terrace/terrain"
)

// tableFile is a world's own additions to the table.
const tableFile = "import-blocks.txt"

const maxTableBytes = 1 << 20

//go:embed blocks.txt
var builtInTable string

var standIn, _ = terrain.BlockNamed("stand_in")

// Table maps other games' names to our blocks.
type Table struct {
	// layers are tried in order: a user's files, and last the built-in one.
	layers []layer
	named  func(string) (terrain.Block, bool)
}

// layer is one file. Its plain names come before its patterns.
type layer struct {
	blocks map[string]terrain.Block
	// names and patterns are in the order of the file.
	names, patterns []string
}

// newTable returns the built-in table, under a world's own file if it has one, under some other files.
// Named finds a block by our own name.
func newTable(named func(string) (terrain.Block, bool), world string, others ...string) (*Table, error) {
	t := &Table{named: named}
	for _, name := range others {
		if err := t.addFile(name); err != nil {
			return nil, err
		}
	}
	if err := t.addFile(filepath.Join(world, tableFile)); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	return t, t.add("the built-in table", builtInTable)
}

func (t *Table) addFile(name string) error {
	text, err := files.ReadText(name, maxTableBytes)
	if err != nil {
		return err
	}
	return t.add(name, text)
}

var (
	// A comment starts at any # that does not start a colour.
	tableLine = regexp.MustCompile(`^([^=#]*)(?:(=)[\s\pZ]*(["']?#[0-9a-f]{6}\b["']?|[^#]*)[\s\pZ]*)?(?:#.*)?$`)
	heading   = regexp.MustCompile(`^\[([a-z0-9_.-]+)\]$`)
	tableName = regexp.MustCompile(`^([a-z0-9_.*-]+:)?[a-z0-9_./*-]+$`)
	unquote   = strings.NewReplacer(`"`, " ", "'", " ", "“", " ", "”", " ", "‘", " ", "’", " ")
)

// add reads lines of "NAME… = BLOCK". A line "[SPACE]" sets the namespace of the names that have none.
func (t *Table) add(file, text string) error {
	l, space := layer{blocks: map[string]terrain.Block{}}, "minecraft"
	for i, line := range strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), "\n") {
		if err := t.addLine(&l, &space, strings.ToLower(line)); err != nil {
			return fmt.Errorf("%s:%d: %w", file, i+1, err)
		}
	}
	t.layers = append(t.layers, l)
	return nil
}

func (t *Table) addLine(l *layer, space *string, line string) error {
	parts := append(tableLine.FindStringSubmatch(line), line, line, "", "")
	names := strings.Fields(strings.ReplaceAll(unquote.Replace(parts[1]), ",", " "))
	if match := heading.FindStringSubmatch(strings.Join(names, "")); match != nil && parts[2] == "" {
		*space = match[1]
		return nil
	}
	switch {
	case len(names) == 0 && parts[2] == "":
		return nil
	case len(names) == 0 || parts[2] == "":
		return fmt.Errorf("cannot read %.60q; write NAME = BLOCK, such as minecraft:anvil = iron_block", strings.TrimSpace(line))
	}
	block, err := t.target(strings.TrimSpace(unquote.Replace(parts[3])))
	if err != nil {
		return err
	}
	for _, name := range names {
		if !tableName.MatchString(name) {
			return fmt.Errorf("%.60q is not a name; write it as in unmapped, without properties", name)
		}
		if !strings.Contains(name, ":") {
			name = *space + ":" + name
		}
		switch before, known := l.blocks[name]; {
		case known && before != block:
			return fmt.Errorf("%s is %v on an earlier line; remove one of the two", name, before)
		case strings.Contains(name, "*"):
			l.patterns = append(l.patterns, name)
		default:
			l.names = append(l.names, name)
		}
		l.blocks[name] = block
	}
	return nil
}

// target returns the block that a name or a colour stands for.
func (t *Table) target(word string) (terrain.Block, error) {
	if rgb, err := strconv.ParseUint(strings.TrimPrefix(word, "#"), 16, 24); err == nil && word[0] == '#' {
		return terrain.NearestPaint(color.RGBA{uint8(rgb >> 16), uint8(rgb >> 8), uint8(rgb), 255}), nil
	}
	if word == "" {
		return terrain.Air, errors.New("nothing follows the =; write a block, or a colour such as #c04030")
	}
	block, ok := t.named(word)
	if !ok {
		return block, fmt.Errorf("unknown block %.40q%s", word, suggest.Closest(word, terrain.BlockNames()))
	}
	return block, nil
}

// ownSpace is that of our blocks that the other game lacks. Names there cannot hold a colon or a comma.
const ownSpace = "terrace:"

var (
	toOwn   = strings.NewReplacer(":", "/", ",", "-")
	fromOwn = strings.NewReplacer("/", ":", "-", ",")
)

func ownName(b terrain.Block) string { return ownSpace + toOwn.Replace(b.String()) }

// find returns the kind for a name with its namespace, and whether the file may still say how it stands.
func (t *Table) find(name string) (_ kind, poseable bool) {
	lower := strings.ToLower(name)
	for _, l := range t.layers {
		block, ok := l.blocks[lower]
		for i := 0; !ok && i < len(l.patterns); i++ {
			ok, _ = path.Match(l.patterns[i], lower)
			if ok {
				block = l.blocks[l.patterns[i]]
			}
		}
		if ok {
			return kind{block: block}, block.Info().State == ""
		}
	}
	if own, ok := strings.CutPrefix(name, ownSpace); ok {
		if block, ok := t.named(fromOwn.Replace(own)); ok {
			return kind{block: block}, false
		}
	}
	return kind{standIn, cmp.Or(name, "(no name)")}, false
}

// namesOf returns the built-in table's plain names for any pose of a block, best first.
func (t *Table) namesOf(b terrain.Block) (names []string) {
	builtIn := t.layers[len(t.layers)-1]
	for _, name := range builtIn.names {
		if builtIn.blocks[name].Info().Name == b.Info().Name {
			names = append(names, name)
		}
	}
	return names
}
