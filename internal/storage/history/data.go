package history

import (
	"bytes"
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"sync"

	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/internal/world/trail"
	"terrace.example/terrace/terrain"
)

// DataIn returns the saved data of the blocks in a box, by their places. It blocks.
func DataIn(ctx context.Context, world store.Store, rules Rules, box terrain.Box) (map[terrain.BlockPos][]byte, error) {
	prefixes := map[string]bool{}
	for number := range terrain.BlockCount() {
		if kind, _, ok := strings.Cut(rules.DataKey(box.Min, terrain.Block(number)), "/"); ok {
			prefixes[kind+"/"] = true
		}
	}
	data := map[terrain.BlockPos][]byte{}
	err := eachWithPrefix(ctx, world, prefixes, func(d store.Datum) {
		if at, ok := sim.PlaceOfKey(d.Key); ok && box.Contains(at) {
			data[at] = d.Value
		}
	})
	return data, err
}

// eachWithPrefix visits the saved data whose keys start with any of some prefixes.
func eachWithPrefix(ctx context.Context, world store.Store, prefixes map[string]bool, visit func(store.Datum)) error {
	for prefix := range prefixes {
		err := world.EachDatum(prefix, func(d store.Datum) bool {
			visit(d)
			return ctx.Err() == nil
		})
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
	}
	return nil
}

// newData is the values of a [Bulk], while its cells are painted.
type newData struct {
	rules  Rules
	byCell map[terrain.CellPos][]sim.PlacedDatum
	// empties is as in the Bulk.
	empties bool

	mu sync.Mutex
	// set is those whose blocks the edit sets, by key. Replaces is the keys that may have a value already.
	set      map[string]sim.PlacedDatum
	replaces map[string]bool
}

func dataOf(rules Rules, values map[terrain.BlockPos][]byte, empties bool) *newData {
	d := &newData{
		rules: rules, byCell: map[terrain.CellPos][]sim.PlacedDatum{}, empties: empties,
		set: map[string]sim.PlacedDatum{}, replaces: map[string]bool{},
	}
	for at, value := range values {
		d.byCell[at.Cell(0)] = append(d.byCell[at.Cell(0)], sim.PlacedDatum{At: at, Datum: sim.Datum{Value: value}})
	}
	return d
}

// note finds the keys of a painted cell's values. One whose block is not set, or has no data, is left out.
func (d *newData) note(pos terrain.CellPos, now, patch *terrain.Cell) error {
	for _, datum := range append(d.emptied(pos, now, patch), d.byCell[pos]...) {
		datum.Key = d.rules.DataKey(datum.At, patch.At(datum.At.Local(0)))
		if datum.Key == "" {
			continue
		}
		d.mu.Lock()
		d.set[datum.Key] = datum
		if d.rules.DataKey(datum.At, now.At(datum.At.Local(0))) == datum.Key {
			d.replaces[datum.Key] = true
		}
		d.mu.Unlock()
	}
	return nil
}

// emptied returns no value for each block with data that a painted cell sets over another, if those are to be emptied.
func (d *newData) emptied(pos terrain.CellPos, now, patch *terrain.Cell) (data []sim.PlacedDatum) {
	origin := pos.Origin()
	hasData := func(b terrain.Block) bool { return d.rules.DataKey(origin, b) != "" }
	if !d.empties || !slices.ContainsFunc(now.Palette(), hasData) {
		return nil
	}
	var had, has terrain.Mask
	now.Select(&had, hasData)
	patch.Select(&has, hasData)
	has.And(&had)
	eachIn(&has, func(x, y, z int) {
		data = append(data, sim.PlacedDatum{At: origin.Offset(int32(x), int32(y), int32(z))})
	})
	return data
}

// addTo adds the values that differ from the saved ones to a command, with their trail.
func (d *newData) addTo(ctx context.Context, command *sim.Bulk, world store.Store) error {
	before, prefixes := map[string][]byte{}, map[string]bool{}
	for key := range d.replaces {
		kind, _, _ := strings.Cut(key, "/")
		prefixes[kind+"/"] = true
	}
	err := eachWithPrefix(ctx, world, prefixes, func(saved store.Datum) {
		if d.replaces[saved.Key] {
			before[saved.Key] = saved.Value
		}
	})
	if err != nil {
		return err
	}
	for _, key := range slices.Sorted(maps.Keys(d.set)) {
		if datum := d.set[key]; !bytes.Equal(before[datum.Key], datum.Value) {
			command.Data = append(command.Data, datum)
			command.Trail = append(command.Trail, trail.Entry{
				At: datum.At, Key: datum.Key, Before: before[datum.Key], After: trail.Digest(datum.Value),
			})
		}
	}
	return nil
}
