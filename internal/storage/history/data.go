package history

import (
	"bytes"
	"context"
	"maps"
	"slices"
	"strings"
	"sync"

	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/internal/world/trail"
	"terrace.example/terrace/terrain"
)

// In returns the values of the blocks in a box, by their places. It blocks.
func (b BlockData) In(ctx context.Context, rules Rules, box terrain.Box) (map[terrain.BlockPos][]byte, error) {
	prefixes := map[string]bool{}
	for number := range terrain.BlockCount() {
		addPrefixes(prefixes, rules, terrain.Block(number))
	}
	data := map[terrain.BlockPos][]byte{}
	err := b.each(ctx, prefixes, box.Cells(), func(d sim.PlacedDatum) {
		if box.Contains(d.At) {
			data[d.At] = d.Value
		}
	})
	return data, err
}

// addPrefixes adds what the keys of some blocks' data start with to a set, and reports whether any block has data.
func addPrefixes(prefixes map[string]bool, rules Rules, blocks ...terrain.Block) (found bool) {
	for _, block := range blocks {
		if kind, _, ok := strings.Cut(rules.DataKey(terrain.BlockPos{}, block), "/"); ok {
			prefixes[kind+"/"] = true
			found = true
		}
	}
	return found
}

// newData is the values of a [Bulk], while its cells are painted.
type newData struct {
	rules  Rules
	byCell map[terrain.CellPos][]sim.PlacedDatum
	// empties is as in the Bulk.
	empties bool

	mu sync.Mutex
	// set is those whose blocks the edit sets, by key.
	set map[string]sim.PlacedDatum
	// replaced is the places where a block with data is set over another, and prefixes start those others' keys.
	replaced map[terrain.CellPos]*blockSet
	prefixes map[string]bool
}

func dataOf(rules Rules, values map[terrain.BlockPos][]byte, empties bool) *newData {
	d := &newData{
		rules: rules, byCell: map[terrain.CellPos][]sim.PlacedDatum{}, empties: empties,
		set: map[string]sim.PlacedDatum{}, replaced: map[terrain.CellPos]*blockSet{}, prefixes: map[string]bool{},
	}
	for at, value := range values {
		d.byCell[at.Cell(0)] = append(d.byCell[at.Cell(0)], sim.PlacedDatum{At: at, Datum: sim.Datum{Value: value}})
	}
	return d
}

// note finds the keys of a painted cell's values. One whose block is not set, or has no data, is left out.
func (d *newData) note(pos terrain.CellPos, now, patch *terrain.Cell) error {
	if !d.empties && len(d.byCell[pos]) == 0 {
		return nil
	}
	replaced := d.replacedIn(now, patch)
	d.mu.Lock()
	defer d.mu.Unlock()
	if replaced != nil {
		d.replaced[pos] = replaced
		addPrefixes(d.prefixes, d.rules, now.Palette()...)
	}
	for _, datum := range d.byCell[pos] {
		datum.Key = d.rules.DataKey(datum.At, patch.At(datum.At.Local(0)))
		if datum.Key != "" {
			d.set[datum.Key] = datum
		}
	}
	return nil
}

// replacedIn returns the places in a painted cell where a block with data is set over another, or nil if it had none.
func (d *newData) replacedIn(now, patch *terrain.Cell) *blockSet {
	hasData := func(b terrain.Block) bool { return d.rules.DataKey(terrain.BlockPos{}, b) != "" }
	if !slices.ContainsFunc(now.Palette(), hasData) {
		return nil
	}
	var had, has terrain.Mask
	now.Select(&had, hasData)
	patch.Select(&has, hasData)
	has.And(&had)
	return (*blockSet)(&has)
}

// addTo adds the values that differ from the saved ones to a command, with their trail.
func (d *newData) addTo(ctx context.Context, command *sim.Bulk, existing BlockData) error {
	before := map[string][]byte{}
	err := existing.each(ctx, d.prefixes, maps.Keys(d.replaced), func(saved sim.PlacedDatum) {
		if !d.replaced[saved.At.Cell(0)].has(saved.At.Local(0)) {
			return
		}
		before[saved.Key] = saved.Value
		if _, given := d.set[saved.Key]; !given && d.empties {
			d.set[saved.Key] = sim.PlacedDatum{At: saved.At, Datum: sim.Datum{Key: saved.Key}}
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
