package sim

import (
	"slices"

	"terrace.example/terrace/internal/world/mods"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

func (e *Entity) isAdmin() bool { return e.Player.Privileges.Has(protocol.MayAdmin) }

// questions returns what mods are asked before a player sets some blocks: about each, and about all that would go
// with them. The first is news, the event for the block that the player aimed at.
func (w *World) questions(by *Entity, news mods.Happening, blocks []Placement) []mods.Happening {
	news.Admin = by.isAdmin()
	questions := []mods.Happening{news}
	if !w.mods.Guards(mods.Dig) && !w.mods.Guards(mods.Place) {
		return questions // for which a listener may be too far behind
	}
	ask := func(kind mods.Kind, at terrain.BlockPos, block terrain.Block) {
		if kind != news.Kind || at != news.At {
			question := mods.Happening{Kind: kind, Name: by.Name, Admin: news.Admin, At: at, Block: block}
			questions = append(questions, question)
		}
	}
	for _, change := range w.foresee(by.Name, blocks) {
		if change.After == terrain.Air || !change.Before.Has(terrain.Replaceable) {
			ask(mods.Dig, change.At, change.Before)
		}
		if change.After != terrain.Air {
			ask(mods.Place, change.At, change.After)
		}
	}
	return questions
}

// forecast is the changes that a deed would make, worked out without making them.
type forecast struct {
	w       *World
	player  string
	changes []terrain.Change
	after   map[terrain.BlockPos]terrain.Block
}

// foresee returns the changes of setting some blocks, and then those that [Tx.react] would add at once: the other
// parts of what comes or goes, and what loses its support.
func (w *World) foresee(player string, blocks []Placement) []terrain.Change {
	f := forecast{w: w, player: player, after: make(map[terrain.BlockPos]terrain.Block, len(blocks))}
	for _, p := range blocks {
		f.set(p.At, p.Block)
	}
	for i := 0; i < min(len(f.changes), len(blocks)+maxReactions); i++ {
		change := f.changes[i]
		f.keepWhole(change)
		if losesSupport(change.Before, f.block(change.At)) {
			f.breakAround(change.At)
		}
	}
	return f.changes
}

func (f *forecast) block(at terrain.BlockPos) terrain.Block {
	block, _ := f.known(at)
	return block
}

func (f *forecast) known(at terrain.BlockPos) (terrain.Block, bool) {
	if block, changed := f.after[at]; changed {
		return block, true
	}
	return f.w.block(at)
}

func (f *forecast) set(at terrain.BlockPos, block terrain.Block) {
	if before := f.block(at); before != block {
		f.after[at] = block
		f.changes = append(f.changes, terrain.Change{At: at, Before: before, After: block})
	}
}

// follow sets a block that goes with another, unless it is in another's area, where it would stay as it is.
func (f *forecast) follow(at terrain.BlockPos, block terrain.Block) {
	if f.block(at) != block && f.w.trespass(f.player, terrain.BoxOf(at, at)) == "" {
		f.set(at, block)
	}
}

func (f *forecast) keepWhole(change terrain.Change) {
	table, now := &f.w.behaviours, f.block(change.At)
	if len(table.of(change.Before))+len(table.of(now)) == 0 {
		return
	}
	parts := table.parts(change.At, now)
	for _, old := range table.parts(change.At, change.Before) {
		if f.block(old.At) == old.Block && !slices.Contains(parts, old) {
			f.follow(old.At, terrain.Air)
		}
	}
	for _, part := range parts {
		if f.block(part.At).Has(terrain.Replaceable) {
			f.follow(part.At, part.Block)
		}
	}
}

func (f *forecast) breakAround(support terrain.BlockPos) {
	for _, at := range neighbourhood(support) {
		if f.w.behaviours.falls(at, support, f.known) {
			f.follow(at, terrain.Air)
		}
	}
}
