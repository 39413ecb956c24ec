package terrain

import (
	"slices"

	"github.com/zeebo/xxh3"
)

// blocks is the built-in rows, and then the spare ones. A row never changes once it is in use. It is
// filled in place, so that the rows that are not in use take no memory.
var blocks [MaxBlocks]BlockInfo

// builtIn is the rows that every process has, and blocksByName finds them by name and state.
var builtIn, blocksByName = func() ([]BlockInfo, map[string]Block) {
	t := table{rows: blocks[:0], byName: map[string]Block{}}
	t.addGenerated()
	t.addGround()
	t.addPlants()
	t.addWoods()
	t.addStones()
	t.addMetals()
	t.addColours()
	t.addLights()
	t.addFurniture()
	t.add(NoCategory, rock("stand_in", 0xe060c0), unknownRow("unknown"))
	t.add(CategoryPaint, paints()...) // Paint counts from the end
	return slices.Clip(t.rows), t.byName
}()

// table is the built-in rows while they are being listed.
type table struct {
	rows   []BlockInfo
	byName map[string]Block
}

// add lists some rows. The states of one name must follow one another.
func (t *table) add(category Category, rows ...BlockInfo) {
	for len(rows) > 0 {
		count := slices.IndexFunc(rows, func(info BlockInfo) bool { return info.Name != rows[0].Name })
		if count < 0 {
			count = len(rows)
		}
		states := [2]Block{Block(len(t.rows)), Block(len(t.rows) + count)}
		for _, info := range rows[:count] {
			info.Category, info.states = category, states
			t.addRow(info)
		}
		rows = rows[count:]
	}
}

func (t *table) addRow(info BlockInfo) {
	name := info.fullName()
	if _, taken := t.byName[name]; taken || len(t.rows) == MaxBlocks {
		panic("the block table has " + name + " twice, or is full")
	}
	info.digest = xxh3.HashString(name)
	t.byName[name] = Block(len(t.rows))
	t.rows = append(t.rows, info)
}

// named returns a row that has been listed.
func (t *table) named(name string) BlockInfo {
	b, ok := t.byName[name]
	if !ok {
		panic("the block table needs " + name + " before what is made of it")
	}
	return t.rows[b]
}

// addForm lists a form in a stuff that has been listed, whose material, colour and category it takes.
func (t *table) addForm(name string, f form, stuff string) {
	from := t.named(stuff)
	t.add(from.Category, f.of(name, from)...)
}

func (f form) of(name string, stuff BlockInfo) []BlockInfo {
	rows := slices.Clone(f)
	for i := range rows {
		rows[i].Name, rows[i].Stuff, rows[i].Material, rows[i].Colour = name, stuff.Name, stuff.Material, stuff.Colour
	}
	return rows
}

// cut lists the slab and the stairs of a stuff.
func (t *table) cut(stuff string) {
	t.addForm(stuff+"_slab", slabs, stuff)
	t.addForm(stuff+"_stairs", stairs, stuff)
}
