package mods

import (
	"math"

	"terrace.example/terrace/internal/text/names"
	"terrace.example/terrace/internal/world/clip"
	"terrace.example/terrace/internal/world/lua"
	"terrace.example/terrace/internal/world/manual"
	"terrace.example/terrace/terrain"
)

// bulkCost is for the little that the lane does for a fill or a copy. The rest goes against bulkRate.
const bulkCost = 2000

const bulkText = "`fill` and `copy` work as the console's `fill` and `clone` do, on up to 256³ blocks, loaded or " +
	"not. Each is saved by itself, whole or not at all, after the rest of its call. The mod sees its blocks only " +
	"once it is `done`, so that is the place to teleport players onto them. A block that the mod sets afterwards " +
	"stays as it was set. A copy reads its box when its turn comes.\n\n" +
	"They are made in order, one at a time. A mod may have 16 waiting, and those that still wait when the server " +
	"stops are not made. They start at up to 64 cells of 32³ a second, after the first 1,024. Each counts as at " +
	"least 8 cells, and a copy also counts those that it reads.\n\n" +
	"One in a player's name is refused where `may_build` is false, or if a `before(\"fill\")` function refuses it. A " +
	"mod that has a `before` function for `dig` or `place`, and none for `fill`, is asked about every block instead; " +
	"with such a mod, a box of over 4,096 blocks is refused."

func bulkFunctions() []function {
	return []function{
		{
			name: "fill", takes: aBox + ", block: string, options?: Fill", gives: "boolean", run: (*mod).fill,
			does: "Makes a box all one block. It gives `false`, and does nothing, if its `player` is not online.",
		},
		{
			name: "copy", takes: aBox + ", " + aPlace + ", options?: Copy", gives: "boolean", run: (*mod).copyBox,
			does: "Puts a copy of a box with its lowest corner at a place, with what its chests and signs hold. " +
				"It does not copy `block_data`.",
		},
	}
}

var (
	bulkPlayerField = manual.Field{
		Name: "player", Type: "string",
		Means: "in whose name it is done, for protection and for `rollback`; chests are then copied empty",
	}
	bulkDoneField = manual.Field{
		Name: "done", Type: "fun(count: integer?, refusal: string?)",
		Means: "gets how many blocks changed once that is on disk, or `nil` and why none did",
	}
	fillRecord = &manual.Record{Name: "Fill", Fields: []manual.Field{bulkPlayerField, bulkDoneField}}
	copyRecord = &manual.Record{Name: "Copy", Fields: []manual.Field{
		bulkPlayerField, bulkDoneField,
		{Name: "air", Type: "boolean", Means: "copies air too"},
		{Name: "turn", Type: "integer", Means: "degrees, as `clone` takes them: 0, 90, 180 or 270"},
		{Name: "mirror", Type: "boolean", Means: "swaps east and west, before any turn"},
	}}
)

// Bulk is a fill or a copy, for the server to make off the lane. It never changes once the server has it.
type Bulk struct {
	Ticket uint64
	// Author is whose it is in the history, and Player the name that it is made in, if any.
	Author, Player string
	// Box is what it changes, but for the Spared places, which the mod has set since.
	Box    terrain.Box
	Spared []terrain.BlockPos
	// Block is the ID of what a fill is made of.
	Block string
	// From is set for a copy, which is mirrored and then turned by some quarters.
	From        *terrain.Box
	Quarters    int
	Mirror, Air bool
}

// shaped returns a clip of the box that is copied, as it is to be put down.
func (b *Bulk) shaped(copied *clip.Clip) *clip.Clip {
	if b.Mirror {
		copied = copied.Mirrored(true)
	}
	return copied.Turned(b.Quarters)
}

func (m *mod) fill(a lua.Args) int {
	box := m.boxAt(a, 1)
	m.check(clip.CheckBox(box, "fill"))
	block := m.namedBlock(a.String(7))
	return m.orderBulk(a, Bulk{Box: box, Block: block.ID()}, m.optionsAt(a, 8, fillRecord))
}

func (m *mod) copyBox(a lua.Args) int {
	from, to, f := m.boxAt(a, 1), m.place(a, 7).Block(), m.optionsAt(a, 10, copyRecord)
	m.check(clip.CheckBox(from, "copy"))
	degrees := f.number("turn", 0, 270)
	if math.Mod(degrees, 90) != 0 {
		m.box.Fail("turn must be 0, 90, 180 or 270")
	}
	b := Bulk{From: &from, Quarters: int(degrees) / 90, Mirror: f.flag("mirror"), Air: f.flag("air")}
	size := clip.SizeOf(from)
	if b.Quarters%2 == 1 {
		size.X, size.Z = size.Z, size.X
	}
	b.Box = size.At(to)
	if !b.Box.Max.InWorld() {
		m.box.Fail("the copy would reach outside the world, which spans ±%d", terrain.Edge)
	}
	m.check(clip.CheckBox(b.Box, "copy"))
	return m.orderBulk(a, b, f)
}

func (m *mod) orderBulk(a lua.Args, b Bulk, options fields) int {
	e, queue := m.effects, &m.set.regions.bulk
	work := &bulkWork{Bulk: b, mod: m, done: options.function("done"), provoked: e.provoked}
	work.payer = "mod:" + m.source.Name
	work.Author = work.payer
	m.pay(bulkCost + len(queue.waiting)/4 + len(e.Blocks))
	m.influence++ // players' own edits make it wait
	if options.has("player") {
		name := options.text("player")
		work.Author = names.Account(name[:min(len(name), maxAbout)])
		work.Player = m.set.players.nameOf(work.Author)
		if work.Player == "" {
			return a.Return(lua.Bool(false))
		}
	}
	if queue.countFor(work.payer) >= maxBulkWaiting {
		m.box.Fail("%d fills and copies are waiting already; start the next when one is done", maxBulkWaiting)
	}
	// A block that the call sets again from here on is a new placement, and so is seen to come after.
	for _, p := range e.Blocks {
		if b.Box.Contains(p.At) {
			delete(e.placed, p.At)
		}
	}
	queue.waiting = append(queue.waiting, work)
	e.onRevert(func() { queue.withdraw(work) })
	e.Bulk = append(e.Bulk, BulkOrder{work: work, effects: e, earlier: len(e.Blocks)})
	return a.Return(lua.Bool(true))
}

// BulkOrder fills or copies a box.
type BulkOrder struct {
	work    *bulkWork
	effects *Effects
	// earlier is how many of the effects' blocks were set before it.
	earlier int
}

// Release lets the edit take its turn, now that the rest of its call is applied.
func (o BulkOrder) Release() {
	for _, p := range o.effects.Blocks[o.earlier:] {
		if o.work.Box.Contains(p.At) {
			o.work.Spared = append(o.work.Spared, p.At)
		}
	}
	o.work.released = true
}
