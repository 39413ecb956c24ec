package history

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/internal/world/trail"
	"terrace.example/terrace/terrain"
)

// One edit sets the data of up to MaxData blocks, and MaxDataBytes in all. They are saved in one transaction, which
// other players' edits wait for.
const MaxData, MaxDataBytes = 1 << 14, 8 << 20

// CheckData refuses more values than one edit may set.
func CheckData(data map[terrain.BlockPos][]byte) error {
	values, total := 0, 0
	for _, value := range data {
		values += min(len(value), 1)
		total += len(value)
	}
	switch {
	case values > MaxData:
		return fmt.Errorf("%d of its chests and signs hold something, and the limit is %d; make it in parts",
			values, MaxData)
	case total > MaxDataBytes:
		return fmt.Errorf("its chests and signs hold more than the limit of %d MiB; make it in parts", MaxDataBytes>>20)
	}
	return nil
}

// DataIn returns the saved data of the blocks in a box, by their places. It blocks.
func DataIn(ctx context.Context, world store.Store, rules Rules, box terrain.Box) (map[terrain.BlockPos][]byte, error) {
	prefixes := map[string]bool{}
	for number := range terrain.BlockCount() {
		if kind, _, ok := strings.Cut(rules.DataKey(box.Min, terrain.Block(number)), "/"); ok {
			prefixes[kind+"/"] = true
		}
	}
	data := map[terrain.BlockPos][]byte{}
	for prefix := range prefixes {
		err := world.EachDatum(prefix, func(d store.Datum) bool {
			if at, ok := sim.PlaceOfKey(d.Key); ok && box.Contains(at) {
				data[at] = d.Value
			}
			return ctx.Err() == nil
		})
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
	}
	return data, nil
}

// newData is the values of a [Bulk], while its cells are painted.
type newData struct {
	rules  Rules
	byCell map[terrain.CellPos][]sim.PlacedDatum

	mu sync.Mutex
	// set is those whose blocks the edit sets, with their keys. Replaces is the keys that may have a value already.
	set      []sim.PlacedDatum
	replaces map[string]bool
}

func dataOf(rules Rules, values map[terrain.BlockPos][]byte) *newData {
	d := &newData{rules: rules, byCell: map[terrain.CellPos][]sim.PlacedDatum{}, replaces: map[string]bool{}}
	for at, value := range values {
		d.byCell[at.Cell(0)] = append(d.byCell[at.Cell(0)], sim.PlacedDatum{At: at, Datum: sim.Datum{Value: value}})
	}
	return d
}

// note finds the keys of a painted cell's values. One whose block is not set, or has no data, is left out.
func (d *newData) note(pos terrain.CellPos, now, patch *terrain.Cell) {
	for _, datum := range d.byCell[pos] {
		datum.Key = d.rules.DataKey(datum.At, patch.At(datum.At.Local(0)))
		if datum.Key == "" {
			continue
		}
		d.mu.Lock()
		d.set = append(d.set, datum)
		if d.rules.DataKey(datum.At, now.At(datum.At.Local(0))) == datum.Key {
			d.replaces[datum.Key] = true
		}
		d.mu.Unlock()
	}
}

// addTo adds the values that differ from the saved ones to a command, with their trail.
func (d *newData) addTo(command *sim.Bulk, world store.Store) error {
	before := map[string][]byte{}
	for key := range maps.Keys(d.replaces) {
		value, err := valueAfter(world, nil, key)
		if err != nil {
			return err
		}
		before[key] = value
	}
	slices.SortFunc(d.set, func(a, b sim.PlacedDatum) int { return cmp.Compare(a.Key, b.Key) })
	for _, datum := range d.set {
		if !bytes.Equal(before[datum.Key], datum.Value) {
			command.Data = append(command.Data, datum)
			command.Trail = append(command.Trail, trail.Entry{
				At: datum.At, Key: datum.Key, Before: before[datum.Key], After: trail.Digest(datum.Value),
			})
		}
	}
	return nil
}
