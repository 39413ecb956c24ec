package history

import (
	"bytes"
	"cmp"
	"context"
	"maps"
	"slices"

	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/internal/world/contents"
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/internal/world/trail"
	"terrace.example/terrace/terrain"
)

// maxMemoQueries is the most cells whose memos are asked for one by one. For more, all of the world's are gone through.
const maxMemoQueries = 64

// memoChange is a memo in a cell that a bulk edit changes.
type memoChange struct {
	at terrain.BlockPos
	// saved is its value now, and earlier the one that an undo may bring back.
	saved, earlier []byte
}

// followMemos has mods' memos go with the blocks that a command replaces, into its trail. If it is an undo, the
// memos in the trail of the edit that it undoes come back with their blocks.
func (e *Editor) followMemos(ctx context.Context, command *sim.Bulk, undone []trail.Entry) error {
	byCell, err := e.memosNear(ctx, command.Changes)
	if err != nil {
		return err
	}
	for _, entry := range slices.Backward(undone) {
		if memos := byCell[entry.At.Cell(0)]; memos != nil && contents.IsMemoKey(entry.Key) {
			memos[entry.Key] = memoChange{entry.At, memos[entry.Key].saved, entry.Before}
		}
	}
	for _, d := range command.Data { // which a rollback has seen to
		delete(byCell[d.At.Cell(0)], d.Key)
	}
	for _, change := range command.Changes {
		memos := byCell[change.At.Cell(0)]
		if len(memos) == 0 {
			continue
		}
		_, after, err := unpack(change.Bulk)
		if err != nil {
			return err
		}
		for _, key := range slices.Sorted(maps.Keys(memos)) {
			m := memos[key]
			if value := m.valueWith(after.At(m.at.Local(0))); !bytes.Equal(value, m.saved) {
				entry := trail.Entry{At: m.at, Key: key, Before: m.saved, After: trail.Digest(value)}
				command.Data = append(command.Data, sim.PlacedDatum{At: m.at, Datum: sim.Datum{Key: key, Value: value}})
				command.Trail = append(command.Trail, entry)
			}
		}
	}
	return nil
}

// valueWith returns the memo's value once a block is set in its place.
func (m memoChange) valueWith(block terrain.Block) []byte {
	switch {
	case block == terrain.Keep, contents.DecodeMemo(m.saved).Fits(block):
		return m.saved
	case contents.DecodeMemo(m.earlier).Fits(block):
		return m.earlier
	}
	return nil
}

// memosNear returns the saved memos in the cell of each of some changes, by key.
func (e *Editor) memosNear(
	ctx context.Context, changes []terrain.Change,
) (map[terrain.CellPos]map[string]memoChange, error) {
	byCell := map[terrain.CellPos]map[string]memoChange{}
	var prefixes []string
	for _, change := range changes {
		byCell[change.At.Cell(0)] = map[string]memoChange{}
		prefixes = append(prefixes, contents.MemosIn(change.At.Cell(0)))
	}
	if len(prefixes) > maxMemoQueries {
		prefixes = []string{contents.MemoPrefix}
	}
	for _, prefix := range prefixes {
		err := e.Store.EachDatum(prefix, func(d store.Datum) bool {
			if at, ok := sim.PlaceOfKey(d.Key); ok && byCell[at.Cell(0)] != nil {
				byCell[at.Cell(0)][d.Key] = memoChange{at: at, saved: d.Value}
			}
			return ctx.Err() == nil
		})
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
	}
	return byCell, nil
}

// holds reports whether a block at a place may have a value under a key: its own data, or a memo that belongs to it.
func holds(rules Rules, at terrain.BlockPos, block terrain.Block, key string, value []byte) bool {
	if contents.IsMemoKey(key) {
		return contents.DecodeMemo(value).Fits(block)
	}
	return rules.DataKey(at, block) == key
}
