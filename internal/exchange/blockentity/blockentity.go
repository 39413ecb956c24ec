// Package blockentity reads what Minecraft keeps beside a block: a chest's stacks, a sign's text, and the parts of
// an old block's look that its number had no room for.
//
//	saved := blockentity.NewReader(table).Contents(block, entity, dataVersion)
package blockentity

import (
	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/exchange/mapping"
	"terrace.example/terrace/internal/exchange/tags"
	"terrace.example/terrace/internal/world/contents"
	"terrace.example/terrace/terrain"
)

// Reader remembers the items that it has looked up. Only one goroutine may use it.
type Reader struct {
	table *mapping.Table
	// items has our item, or nothing, for each of Minecraft's.
	items map[foreignItem]string
}

// NewReader returns a reader that looks items up in a table.
func NewReader(table *mapping.Table) *Reader {
	return &Reader{table: table, items: map[foreignItem]string{}}
}

// Contents returns what one of our blocks holds, as package contents encodes it, given the block entity that it had
// in a data version. It returns nil if the block holds nothing.
func (r *Reader) Contents(block terrain.Block, entity tags.Value, version int) []byte {
	switch {
	case game.IsChest(block) && !game.IsFurnace(block): // whose slots are not like ours
		return contents.EncodeChest(r.chestOf(entity, version))
	case block.Has(terrain.Writable):
		return contents.EncodeSign(signOf(entity, version))
	}
	return nil
}

// Legacy returns the parts of a block entity from before 1.13 that have since become parts of the block's state.
func Legacy(entity tags.Value) mapping.LegacyEntity {
	plant := entity.Get("Item")
	e := mapping.LegacyEntity{
		Colour:    -1,
		SkullType: entity.Get("SkullType").Int(),
		Rot:       entity.Get("Rot").Int(),
		Plant:     mapping.LegacyItem(plant.Text(), plant.Int(), entity.Get("Data").Int()),
	}
	if colour := entity.Get("color", "Base"); colour.Exists() {
		e.Colour = colour.Int()
	}
	return e
}
