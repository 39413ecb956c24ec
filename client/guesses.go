package client

import (
	"slices"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/world/move"
	"terrace.example/terrace/internal/world/poses"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// maxGuesses bounds the blocks that are shown before the server has answered. Any more wait for its word.
const maxGuesses = 256

// guess is a block that one of the player's own edits changes, shown before the server has answered.
type guess struct {
	request protocol.RequestID
	at      terrain.BlockPos
	block   terrain.Block
	// actual is the server's last word on that place.
	actual terrain.Block
}

// guess shows an edit at once, if it looks possible. The caller holds mu, and has advanced the body to now.
func (c *Client) guess(request protocol.RequestID, at terrain.BlockPos, block terrain.Block) {
	if !c.mayEdit(at, block) {
		return
	}
	for _, place := range c.cells.addGuesses(request, at, block, c.self.body.Pos) {
		c.land.edited(place)
	}
}

// guessFarming shows at once what a deed will till, sow or reap. The caller is as for guess.
func (c *Client) guessFarming(act *protocol.Act) {
	item, _ := c.play.catalogue.Item(c.play.belongings.Inventory[c.play.held].Item)
	if !c.mayEdit(act.At, terrain.Air) {
		return
	}
	for _, place := range c.cells.addFarming(act, item) {
		c.land.edited(place)
	}
}

// mayEdit makes those of the server's checks that need only the player.
func (c *Client) mayEdit(at terrain.BlockPos, block terrain.Block) bool {
	able := c.notices.rights.Privileges.Has(protocol.MayBuild) && c.play.vitals.Health > 0 && !c.notices.clock.Paused
	free := block == terrain.Air || c.play.mode != game.Survival
	has := free || game.Count(c.play.belongings.Inventory[:], block.Item()) >= poses.Amount(block)
	return able && move.Reaches(c.self.body.Pos, at) && has && !c.self.mover.Border.Excludes(at)
}

// shown returns the block that is shown at a place, if its cell is held. The caller holds mu.
func (w *cells) shown(at terrain.BlockPos) (terrain.Block, bool) {
	if h := w.held[at.Cell(0)]; h != nil {
		return h.blocks().At(at.Local(0)), true
	}
	return terrain.Air, false
}

// outcome returns what the server will make of a block that is set at a place, or nothing if another is in its way.
func (w *cells) outcome(at terrain.BlockPos, block terrain.Block) []poses.Part {
	if block == terrain.Air {
		return w.dug(at)
	}
	before, _ := w.shown(at)
	if stacked, ok := poses.Stacked(before, block); ok {
		return []poses.Part{{At: at, Block: stacked}}
	}
	parts := poses.Parts(at, poses.Parts(at, block)[0].Block) // the first goes where the player aimed
	for i, part := range parts {
		there, held := w.shown(part.At)
		if !held || !game.Replaceable(there) && there.Shape() != terrain.ShapePlant {
			return nil
		}
		if poses.Strands(part.Block, there) {
			return nil
		}
		parts[i].Block = poses.Fitted(part.Block, part.At, w.shown)
	}
	return parts
}

// dug returns what is left of the block at a place, and of those of its other parts that are there.
func (w *cells) dug(at terrain.BlockPos) (gone []poses.Part) {
	block, held := w.shown(at)
	if !held || block.Shape() == terrain.ShapeLiquid {
		return nil
	}
	for _, part := range poses.Parts(at, block) {
		if there, _ := w.shown(part.At); there == part.Block {
			gone = append(gone, poses.Part{At: part.At, Block: poses.Remains(there)})
		}
	}
	return gone
}

// addGuesses shows an edit by a player whose feet are at a point, with the blocks around it that join it or let go of
// it. It returns the places that now look different.
func (w *cells) addGuesses(
	request protocol.RequestID, at terrain.BlockPos, block terrain.Block, feet protocol.Vec,
) (changed []terrain.BlockPos) {
	w.mu.Lock()
	defer w.mu.Unlock()
	parts := w.outcome(at, block)
	if slices.ContainsFunc(parts, func(part poses.Part) bool { return move.Buries(part.At, part.Block, feet) }) {
		return nil
	}
	return w.addParts(request, at, parts)
}

// addFarming is addGuesses for a use of a block, or of an item on one.
func (w *cells) addFarming(act *protocol.Act, item game.Item) (changed []terrain.BlockPos) {
	w.mu.Lock()
	defer w.mu.Unlock()
	var parts []poses.Part
	switch block, _ := w.shown(act.At); {
	case act.Deed == protocol.UseItem:
		parts = poses.Farmed(item.Name, item.Behaviour, act.At, w.shown)
	case poses.IsRipe(block):
		parts = []poses.Part{{At: act.At, Block: poses.Seedling(block)}}
	}
	return w.addParts(act.ID, act.At, parts)
}

// addParts shows the blocks that an edit at a place sets, and those that follow them. The caller holds mu.
func (w *cells) addParts(
	request protocol.RequestID, at terrain.BlockPos, parts []poses.Part,
) (changed []terrain.BlockPos) {
	var before []terrain.Block
	add := func(at terrain.BlockPos, block terrain.Block) {
		if len(w.guesses) >= maxGuesses {
			return
		}
		was, _ := w.shown(at)
		g := guess{request: request, at: at, block: block, actual: was}
		if i := slices.IndexFunc(w.guesses, func(earlier guess) bool { return earlier.at == at }); i >= 0 {
			g.actual = w.guesses[i].actual
		}
		w.guesses = append(w.guesses, g)
		w.last = nil
		if was != block {
			w.held[at.Cell(0)].edit(at, block)
			changed = append(changed, at)
			before = append(before, was)
		}
	}
	for _, part := range parts {
		add(part.At, part.Block)
	}
	isOwn := func(place terrain.BlockPos) bool { return place == at }
	for i := 0; i < len(changed); i++ {
		for place, follower := range poses.Followers(changed[i], before[i], w.shown, isOwn) {
			add(place, follower)
		}
	}
	return changed
}

// dropGuesses goes back to the server's word once it has answered a request. It returns the places that now look
// different.
func (w *cells) dropGuesses(request protocol.RequestID) (changed []terrain.BlockPos) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for {
		i := slices.IndexFunc(w.guesses, func(g guess) bool { return g.request == request })
		if i < 0 {
			return changed
		}
		g := w.guesses[i]
		w.guesses = slices.Delete(w.guesses, i, i+1)
		h := w.held[g.at.Cell(0)]
		if h == nil {
			continue
		}
		differs := w.show(h, g.at, g.actual)
		if differs {
			changed = append(changed, g.at)
		}
	}
}

// fulfil drops the oldest guess at a place if a change is what it foresaw, so that what follows shows at once.
func (w *cells) fulfil(change *protocol.BlockChanged) {
	i := slices.IndexFunc(w.guesses, func(g guess) bool { return g.at == change.At })
	if i >= 0 && w.guesses[i].block == change.Block {
		w.guesses = slices.Delete(w.guesses, i, i+1)
	}
}

// show takes the server's word on a place, and shows the latest guess there or else that. It reports whether
// the place looks different.
func (w *cells) show(h *held, at terrain.BlockPos, actual terrain.Block) bool {
	shown := actual
	for i := range w.guesses {
		if g := &w.guesses[i]; g.at == at {
			g.actual = actual
			shown = g.block
		}
	}
	w.last = nil
	return h.edit(at, shown)
}

// guessAgain lays the guesses over a cell that has just arrived.
func (w *cells) guessAgain(h *held) {
	for i := range w.guesses {
		if g := &w.guesses[i]; g.at.Cell(0) == h.pos {
			g.actual = h.blocks().At(g.at.Local(0))
		}
	}
	for _, g := range w.guesses {
		if g.at.Cell(0) == h.pos {
			h.edit(g.at, g.block)
		}
	}
}
