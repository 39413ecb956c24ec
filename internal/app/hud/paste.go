package hud

import (
	"errors"

	"github.com/go-gl/mathgl/mgl64"

	"terrace.example/terrace/internal/app/prefs"
	"terrace.example/terrace/internal/app/ui"
	"terrace.example/terrace/internal/world/clip"
	"terrace.example/terrace/terrain"
)

// paste is the placing of the clipboard's ghost.
type paste struct {
	// underway is set while the ghost shows, and sending from the click until the server's answer.
	underway, sending bool
	// awaited is set if the player has asked to paste what is still being copied.
	awaited bool
	// foot is the middle of the ghost's bottom layer, before it is nudged. It follows the aim unless it is pinned.
	foot, nudge terrain.BlockPos
	pinned      bool
	// air lets the clipboard's air clear the world's blocks.
	air bool
}

func (p *play) startPaste() {
	switch {
	case !p.mayFill():
		p.refused(errMayNotFill)
	case p.clipboard.loading:
		p.paste.awaited = true
	case p.clipboard.shown == nil:
		p.refused(errors.New("there is nothing to paste; copy a selection, or open a file"))
	case !p.paste.sending:
		p.paste = paste{underway: true, air: p.paste.air}
		p.notify("")
		p.takeAim()
		p.followAim()
	}
}

func (p *play) endPaste() { p.paste.underway = false }

// pasteBox returns where the clipboard would land.
func (p *play) pasteBox() terrain.Box {
	nudge := p.paste.nudge
	return standingOn(p.paste.foot.Offset(nudge.X, nudge.Y, nudge.Z), p.clipboard.shown.Size())
}

// standingOn returns the box of a size that has the middle of its bottom layer at a place.
func standingOn(foot terrain.BlockPos, size clip.Size) terrain.Box {
	return size.At(foot.Offset(-size.X/2, 0, -size.Z/2))
}

// followAim stands the ghost on the block that the player aims at, or in the air ahead. If it would be around the
// player, it is pushed away until it is not.
func (p *play) followAim() {
	const leastAhead, clearance = 12, 2
	if p.paste.pinned || p.paste.sending {
		return
	}
	size, gaze := p.clipboard.shown.Size(), p.gaze()
	foot := p.aim.Before
	switch {
	case p.aim.block == terrain.Air:
		ahead := mgl64.Vec3{float64(size.X), float64(size.Y), float64(size.Z)}.Len()
		foot = gaze.blockAt(min(max(ahead, leastAhead), wandMetres)).Offset(0, -size.Y/2, 0)
	case p.aim.block.Has(terrain.Replaceable):
		foot = p.aim.At
	}
	eye, ahead := gaze.blockAt(0), p.heading()
	box := standingOn(foot, size)
	near := terrain.Box{Min: box.Min.Offset(-clearance, 0, -clearance), Max: box.Max.Offset(clearance, 1, clearance)}
	if near.Contains(eye) {
		away := func(way, eye, low, high int32) int32 { return max(way, 0)*(eye-low+1) + min(way, 0)*(high-eye+1) }
		foot.X += away(ahead.X, eye.X, near.Min.X, near.Max.X)
		foot.Z += away(ahead.Z, eye.Z, near.Min.Z, near.Max.Z)
	}
	p.paste.foot = foot
}

func (p *play) pressInPaste(action prefs.Action, e ui.Event) bool {
	step, nudges := p.nudgeFor(e.Key)
	switch {
	case action == prefs.Actions && nudges:
		p.nudgePaste(step)
	case e.Repeat:
		return false
	case action == prefs.Menu || e.Key == ui.Escape:
		p.endPaste()
	case action == prefs.Use:
		p.land()
	case action == prefs.Dig:
		p.paste.pinned = !p.paste.pinned
	case action == prefs.Turn && e.Shift:
		p.turnClipboard(-1)
	case action == prefs.Turn:
		p.turnClipboard(1)
	case action == prefs.Mirror:
		p.mirrorClipboard()
	case action == prefs.PasteAir:
		p.paste.air = !p.paste.air
	default:
		return false
	}
	return true
}

func (p *play) nudgePaste(step terrain.BlockPos) {
	if !p.paste.sending {
		p.paste.nudge = p.paste.nudge.Offset(step.X, step.Y, step.Z)
	}
}

// land pastes the clipboard where its ghost is. After a refusal the ghost stays, to be put somewhere else.
func (p *play) land() {
	if p.paste.sending {
		return
	}
	p.swing()
	p.paste.sending = true
	shown, at, air := p.clipboard.shown, p.pasteBox().Min, p.paste.air
	p.deck.Background(func() func() {
		encoded := shown.Encode()
		err := p.await(func(done func(error)) { p.client.Paste(encoded, at, air, done) })
		return func() {
			p.paste.sending = false
			p.refused(err)
			if err == nil {
				p.endPaste()
				p.notify("Pasted  ·  " + p.deck.KeyFor(prefs.Undo) + " takes it back  ·  Ctrl+V pastes again")
			}
		}
	})
}
