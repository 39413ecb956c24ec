package mods

import (
	"bytes"
	"strings"

	"terrace.example/terrace/internal/world/contents"
	"terrace.example/terrace/internal/world/lua"
	"terrace.example/terrace/terrain"
)

// A memo is what scripts call a block's data. The world holds them all, so none is ever waited for, and so one mod's
// are bounded.
const maxMemos, maxMemo, maxMemoBytes = 1 << 18, 16 << 10, 32 << 20

func memoFunctions() []function {
	return []function{
		{
			name: "block_data", takes: aPlace, gives: "any", run: (*mod).blockData,
			does: "Gives what the mod has saved with a block, or `nil`. It works even where the land is not loaded, " +
				"but not while the mod loads.",
		},
		{
			name: "set_block_data", takes: aPlace + ", value: any", run: (*mod).setBlockData,
			does: "Saves a value, as `set` takes, with any block anywhere. `nil` deletes it. A mod may have 262,144 " +
				"of them, of 16 KiB each and 32 MiB in all. One call may change 512 values, timers and sets of slots.",
		},
	}
}

// savedName is the mod's name where its memos, timers and creatures are saved.
func (m *mod) savedName() string { return strings.ToLower(m.source.Name) }

// memoAfter returns the mod's memo at a place as some effects will leave it.
func (m *mod) memoAfter(effects []*Effects, at terrain.BlockPos) (memo contents.Memo) {
	if !m.loading {
		memo = m.set.world.Memo(m.savedName(), at)
	}
	for _, e := range effects {
		if order := m.orderIn(e, KeepMemo, at); order != nil {
			memo = order.Memo
		}
		if i, set := e.placed[at]; set && !memo.Fits(e.Blocks[i].Block) {
			memo = contents.Memo{}
		}
	}
	return memo
}

func (m *mod) decoded(value []byte) lua.Value {
	if value == nil {
		return lua.Nil
	}
	return m.box.Decode(value)
}

func (m *mod) blockData(a lua.Args) int {
	at := m.place(a, 1).Block()
	m.influence++
	if dug := m.set.hooks.dug; dug != nil && dug.mod == m && dug.at == at {
		if _, set := m.effects.placed[at]; !set && m.orderIn(m.effects, KeepMemo, at) == nil {
			return a.Return(m.decoded(dug.data))
		}
	}
	return a.Return(m.decoded(m.memoAfter(m.pending(), at).Value))
}

func (m *mod) setBlockData(a lua.Args) int {
	at := m.place(a, 1).Block()
	var memo contents.Memo
	if a.Get(4) != lua.Nil {
		memo.Value = m.box.Encode(a.Get(4))
	}
	pending := m.pending()
	before := m.memoAfter(pending, at)
	if bytes.Equal(memo.Value, before.Value) && !m.loading {
		return 0
	}
	m.checkRoomForMemo(before.Value, memo.Value)
	if block, known := m.blockAfter(pending, at); known {
		memo.Block = block.Item()
	}
	m.pay(memoCost + (len(memo.Value)+len(before.Value))/8)
	m.effects.price[savingBytes] += 2*rowBytes + len(memo.Value) + len(before.Value) // history keeps the old one
	m.keepMemo(at, memo)
	return 0
}

func (m *mod) checkRoomForMemo(before, after []byte) {
	if len(after) > maxMemo {
		m.box.Fail("a block's data takes at most %d KiB; keep the rest with terrace.set", maxMemo>>10)
	}
	if m.loading || len(after) <= len(before) {
		return
	}
	count, size := m.set.world.MemoUse(m.savedName())
	if before == nil && count >= maxMemos || size+len(after)-len(before) > maxMemoBytes {
		const limit = "a mod may keep data with at most %d blocks, and %d MiB in all; set some to nil"
		m.box.Fail(limit, maxMemos, maxMemoBytes>>20)
	}
}

func (m *mod) keepMemo(at terrain.BlockPos, memo contents.Memo) {
	if order := m.orderIn(m.effects, KeepMemo, at); order != nil {
		order.Memo = memo
		return
	}
	m.requireBlock(at)
	// The block may have been replaced by another of its kind, or rolled back.
	if seen := m.memoAfter(m.queued, at); seen.Value != nil {
		m.effects.require(func() string {
			if !bytes.Equal(m.set.world.Memo(m.savedName(), at).Value, seen.Value) {
				return changedMeanwhile
			}
			return ""
		})
	}
	m.addOrder(BlockOrder{Kind: KeepMemo, At: at, Mod: m.savedName(), Memo: memo})
}

// dropMemo has a memo go with a block that the call under way is about to replace. The world sees only the last block
// that a call sets at a place, so it could not tell.
func (m *mod) dropMemo(at terrain.BlockPos, next terrain.Block) {
	e := m.effects
	if order := m.orderIn(e, KeepMemo, at); order != nil {
		if !order.Memo.Fits(next) {
			order.Memo = contents.Memo{}
		}
		return
	}
	i, set := e.placed[at]
	if set && e.Blocks[i].Block.Item() != next.Item() && m.memoAfter(m.queued, at).Value != nil {
		m.pay(memoCost)
		m.keepMemo(at, contents.Memo{})
	}
}
