package client

import (
	"slices"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/world/move"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// maxGuesses bounds the edits that are shown before the server has answered. Any more wait for its word.
const maxGuesses = 256

// guess is one of the player's own edits, shown before the server has answered.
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
	shown := c.cells.addGuess(guess{request: request, at: at, block: block})
	if shown {
		c.land.edited(at)
	}
}

// mayEdit makes those of the server's checks that need only the player.
func (c *Client) mayEdit(at terrain.BlockPos, block terrain.Block) bool {
	feet := c.self.body.Pos
	able := c.notices.rights.Privileges.Has(protocol.MayBuild) && c.play.vitals.Health > 0 && !c.notices.clock.Paused
	buries := slices.ContainsFunc(block.Info().Collision, func(part terrain.Extent) bool {
		return move.PartBox(at, part).Overlaps(move.PlayerSize.Box(feet))
	})
	free := block == terrain.Air || c.play.mode != game.Survival
	has := free || game.Count(c.play.belongings.Inventory[:], block.Item()) > 0
	return able && move.Reaches(feet, at) && !buries && has && !c.self.mover.Border.Excludes(at)
}

// addGuess keeps a guess if its cell is held and the block there allows it. It reports whether the place now
// looks different.
func (w *cells) addGuess(g guess) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	h := w.held[g.at.Cell(0)]
	if h == nil || len(w.guesses) >= maxGuesses {
		return false
	}
	g.actual = h.blocks().At(g.at.Local(0))
	fits := game.Replaceable(g.actual) || g.actual.Shape() == terrain.ShapePlant
	if g.block != terrain.Air && !fits || g.block == terrain.Air && g.actual.Shape() == terrain.ShapeLiquid {
		return false
	}
	if i := slices.IndexFunc(w.guesses, func(earlier guess) bool { return earlier.at == g.at }); i >= 0 {
		g.actual = w.guesses[i].actual
	}
	w.guesses = append(w.guesses, g)
	w.last = nil
	return h.edit(g.at, g.block)
}

// dropGuess goes back to the server's word once it has answered a request. It returns the place, and whether
// that now looks different.
func (w *cells) dropGuess(request protocol.RequestID) (at terrain.BlockPos, changed bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	i := slices.IndexFunc(w.guesses, func(g guess) bool { return g.request == request })
	if i < 0 {
		return at, false
	}
	g := w.guesses[i]
	w.guesses = slices.Delete(w.guesses, i, i+1)
	h := w.held[g.at.Cell(0)]
	if h != nil {
		changed = w.show(h, g.at, g.actual)
	}
	return g.at, changed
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
