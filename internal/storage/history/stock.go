package history

import (
	"bytes"
	"cmp"
	"context"
	"iter"
	"maps"
	"slices"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/land/canvas"
	"terrace.example/terrace/internal/land/cells"
	"terrace.example/terrace/internal/land/landmark"
	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/internal/world/contents"
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/terrain"
)

// BlockData is the blocks' own data in a world. Read it through this, and not from the store.
//
// A landmark's chest has no saved value until it is first changed, and holds the generator's stock until then. When it
// is emptied or removed, [contents.EmptiedChest] is saved where any other key would be deleted, so the stock never
// comes back. Neither shows above this type: such a chest is like one that a player has filled.
type BlockData struct {
	Store store.Store
	Cells *cells.Cache
}

// Value returns that of a key, or nil if it has none. It blocks.
func (b BlockData) Value(key string) ([]byte, error) {
	saved, err := b.Store.Datum(key)
	switch {
	case err != nil || bytes.Equal(saved, contents.EmptiedChest):
		return nil, err
	case saved == nil:
		return b.stockOf(key), nil
	}
	return saved, nil
}

// each visits the values whose keys start with any of some prefixes. It visits all of those in some cells, and may
// visit others.
func (b BlockData) each(
	ctx context.Context, prefixes map[string]bool, within iter.Seq[terrain.CellPos], visit func(sim.PlacedDatum),
) error {
	untouched := map[string]sim.PlacedDatum{}
	if prefixes[contents.ChestPrefix] && b.Cells.Hills2() != nil {
		for pos := range within {
			if err := ctx.Err(); err != nil {
				return err
			}
			for _, chest := range b.stockIn(pos) {
				untouched[chest.Key] = chest
			}
		}
	}
	for _, prefix := range slices.Sorted(maps.Keys(prefixes)) {
		err := b.Store.EachDatum(prefix, func(d store.Datum) bool {
			delete(untouched, d.Key)
			if at, ok := sim.PlaceOfKey(d.Key); ok && !bytes.Equal(d.Value, contents.EmptiedChest) {
				visit(sim.PlacedDatum{At: at, Datum: sim.Datum(d)})
			}
			return ctx.Err() == nil
		})
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
	}
	for _, key := range slices.Sorted(maps.Keys(untouched)) {
		visit(untouched[key])
	}
	return nil
}

// asSaved returns a copy of a record's data, in which no key that has a stock is deleted.
func (b BlockData) asSaved(data []store.Datum) []store.Datum {
	data = slices.Clone(data)
	for i, d := range data {
		if d.Value == nil && b.stockOf(d.Key) != nil {
			data[i].Value = contents.EmptiedChest
		}
	}
	return data
}

// stockOf returns the value that the generator gives a key, or nil.
func (b BlockData) stockOf(key string) []byte {
	if !contents.IsChestKey(key) {
		return nil
	}
	at, _ := sim.PlaceOfKey(key)
	for _, chest := range b.stockIn(at.Cell(0)) {
		if chest.Key == key {
			return chest.Value
		}
	}
	return nil
}

// stockIn returns the values that the generator gives the chests of a cell, but for those that it leaves empty.
func (b BlockData) stockIn(pos terrain.CellPos) (stock []sim.PlacedDatum) {
	hills := b.Cells.Hills2()
	if hills == nil {
		return nil
	}
	for _, chest := range hills.Landmarks().Chests(canvas.CellPos{X: pos.X, Y: pos.Y, Z: pos.Z}) {
		at := terrain.BlockPos(chest.At)
		if value := contents.EncodeChest(slotsOf(chest)); value != nil {
			stock = append(stock, sim.PlacedDatum{At: at, Datum: sim.Datum{Key: contents.ChestKey(at), Value: value}})
		}
	}
	return stock
}

// slotsOf gives a chest the built-in items of its names, even if a mod has an item of the same name.
func slotsOf(chest landmark.Chest) (slots game.Chest) {
	for _, stack := range chest.Stacks {
		item, _ := game.BuiltIn().ItemNamed(stack.Item) // a test holds that each exists
		slots[stack.Slot] = game.Stack{Item: item.Name, Count: uint8(stack.Count)}
	}
	return slots
}
