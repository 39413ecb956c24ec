package mapping

import (
	"strings"
	"sync"

	"terrace.example/terrace/game"
	"terrace.example/terrace/terrain"
)

// itemTable is items.txt. Any other item of Minecraft's goes by the name of its block.
type itemTable struct {
	// ours has an ID for each of their names, and theirs the reverse.
	ours, theirs map[string]string
	substitutes  []row
}

var items = sync.OnceValue(func() *itemTable {
	t := &itemTable{ours: map[string]string{}, theirs: map[string]string{}}
	for _, r := range rowsOf("items.txt") {
		if r.arrow == standsFor {
			t.substitutes = append(t.substitutes, r)
			continue
		}
		item, err := game.BuiltIn().ItemNamed(r.ours[0])
		if err != nil {
			panic(err)
		}
		for _, name := range r.theirs {
			t.ours[name] = item.Name
		}
		if r.arrow == bothWays {
			t.theirs[item.Name] = r.theirs[0]
		}
	}
	return t
})

// ItemFromMinecraft returns the ID of our item for one of Minecraft's, if we have one. It makes no guesses.
func (t *Table) ItemFromMinecraft(name string) (string, bool) {
	if !strings.Contains(name, ":") {
		name = minecraftSpace + name
	}
	if id, ok := items().ours[name]; ok {
		return id, true
	}
	match := t.FromMinecraft(name)
	if match.Unmapped != "" || match.Block <= terrain.Keep || match.Block.Shape() == terrain.ShapeLiquid {
		return "", false
	}
	return match.Block.Item(), true
}

// ItemToMinecraft returns Minecraft's nearest item, given the ID of one of ours. A mod's item has none.
func (t *Table) ItemToMinecraft(id string) (string, bool) {
	if name, ok := items().theirs[id]; ok {
		return name, true
	}
	item, ok := game.BuiltIn().Item(id)
	if !ok || item.Block == terrain.Air {
		return "", false
	}
	for _, r := range items().substitutes {
		if matchesAny(r.ours, item.Block.Info().Name) {
			return r.theirs[0], true
		}
	}
	block := minecraft().spelt(item.Block)
	if name, ok := items().theirs[block.Item()]; ok {
		return name, true
	}
	return minecraft().spellings[usual(block)][0].name, true
}
