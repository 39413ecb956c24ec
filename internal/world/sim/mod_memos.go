package sim

import (
	"slices"

	"terrace.example/terrace/internal/world/contents"
	"terrace.example/terrace/internal/world/trail"
	"terrace.example/terrace/terrain"
)

// memos is the values that mods keep with blocks. All are read when the world opens, those of absent mods too, so a
// script never waits for one, and each goes with its block at once.
type memos struct {
	byPlace map[terrain.BlockPos][]modMemo
	byMod   map[string]memoUse
}

type modMemo struct {
	mod string
	contents.Memo
}

type memoUse struct{ count, bytes int }

func (m *memos) find(mod string, at terrain.BlockPos) contents.Memo {
	for _, kept := range m.byPlace[at] {
		if kept.mod == mod {
			return kept.Memo
		}
	}
	return contents.Memo{}
}

// set replaces a memo. The list of a place is never changed, so one may be gone through meanwhile.
func (m *memos) set(mod string, at terrain.BlockPos, memo contents.Memo) {
	if m.byPlace == nil {
		m.byPlace, m.byMod = map[terrain.BlockPos][]modMemo{}, map[string]memoUse{}
	}
	before, use := m.find(mod, at), m.byMod[mod]
	here := slices.DeleteFunc(slices.Clone(m.byPlace[at]), func(kept modMemo) bool { return kept.mod == mod })
	if before.Value != nil {
		use.count--
	}
	if memo.Value != nil {
		use.count++
		here = append(here, modMemo{mod, memo})
	}
	use.bytes += len(memo.Value) - len(before.Value)
	m.byMod[mod] = use
	m.byPlace[at] = here
	if len(here) == 0 {
		delete(m.byPlace, at)
	}
}

// read takes in one that is saved.
func (m *memos) read(saved Datum) {
	if at, ok := PlaceOfKey(saved.Key); ok {
		m.set(contents.ModOfMemo(saved.Key), at, contents.DecodeMemo(saved.Value))
	}
}

// setMemo replaces a mod's memo at a place, and saves it.
func (tx *Tx) setMemo(mod string, at terrain.BlockPos, memo contents.Memo) {
	all := &tx.w.upkeep.memos
	before, key, saved := all.find(mod, at), contents.MemoKey(mod, at), contents.EncodeMemo(memo)
	if before.Value == nil && memo.Value == nil {
		return
	}
	all.set(mod, at, memo)
	tx.save(key, saved)
	entry := trail.Entry{At: at, Key: key, Before: contents.EncodeMemo(before), After: trail.Digest(saved)}
	tx.record.Trail = append(tx.record.Trail, entry)
	tx.onUndo(func() { all.set(mod, at, before) })
}

// dropMemos has those at a place go with its block, unless only the state of that changes.
func (tx *Tx) dropMemos(at terrain.BlockPos, before, after terrain.Block) {
	for _, kept := range tx.w.upkeep.memos.byPlace[at] {
		if !kept.Fits(before) || !kept.Fits(after) {
			tx.setMemo(kept.mod, at, contents.Memo{})
		}
	}
}

// restoreMemo gives a block that has come back the memo that an entry took from it.
func (tx *Tx) restoreMemo(entry *trail.Entry) {
	if memo := contents.DecodeMemo(entry.Before); memo.Fits(tx.Block(entry.At)) {
		tx.setMemo(contents.ModOfMemo(entry.Key), entry.At, memo)
	}
}

func (m *modded) Memo(mod string, at terrain.BlockPos) contents.Memo {
	memo := m.upkeep.memos.find(mod, at)
	if block, loaded := m.Block(at); loaded && !memo.Fits(block) { // as after a repair has put other land there
		return contents.Memo{}
	}
	return memo
}

func (m *modded) MemoUse(mod string) (count, bytes int) {
	use := m.upkeep.memos.byMod[mod]
	return use.count, use.bytes
}
