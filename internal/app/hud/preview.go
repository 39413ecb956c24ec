package hud

import (
	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/view/display"
	"terrace.example/terrace/internal/view/ghost"
	"terrace.example/terrace/internal/world/clip"
	"terrace.example/terrace/internal/world/move"
	"terrace.example/terrace/internal/world/poses"
	"terrace.example/terrace/terrain"
)

// maxPreviewed is the largest selection in which a fill or a replace is shown beforehand.
const maxPreviewed = 1 << 20

// plan is something that a tool is about to do, and that can be shown first.
type plan struct {
	kind planKind
	// box is the selection. A sphere's is the one around it, at the origin.
	box       terrain.Box
	with, old terrain.Block
}

type planKind uint8

const (
	noPlan planKind = iota
	spherePlan
	fillPlan
	replacePlan
	clearPlan
	hollowPlan
)

// preview is the ghost of a plan.
type preview struct {
	// hovered is the plan of the panel's button that the pointer is on.
	hovered plan
	made    plan
	ghost   *ghost.Ghost
	making  bool
}

// ghostOf returns a plan's ghost, or nil until it has been made in the background.
func (p *play) ghostOf(wanted plan) *ghost.Ghost {
	v := &p.preview
	if v.made == wanted {
		return v.ghost
	}
	if !v.making {
		v.making = true
		p.deck.Background(func() func() {
			made := wanted.ghost(p.client.BlockAt)
			return func() { v.made, v.ghost, v.making = wanted, made, false }
		})
	}
	return nil
}

// ghost returns the blocks that a plan would put in the world, or nil if there are too many to show.
func (pl plan) ghost(world func(terrain.BlockPos) terrain.Block) *ghost.Ghost {
	if pl.box.Volume() > maxPreviewed {
		return nil
	}
	planned, err := clip.New(clip.SizeOf(pl.box))
	if err != nil {
		return nil
	}
	low, local := pl.box.Min, planned.Size().Box()
	for at := range planned.Size().Places() {
		planned.Set(at, pl.blockAt(low.Offset(at.X, at.Y, at.Z), world))
	}
	for at, block := range planned.Blocks() {
		around := func(x, y, z int32) terrain.Block {
			beside := at.Offset(x, y, z)
			if local.Contains(beside) && planned.At(beside) != terrain.Air {
				return planned.At(beside)
			}
			return world(low.Offset(beside.X, beside.Y, beside.Z))
		}
		if pl.kind != spherePlan && poses.Joins(block) {
			planned.Set(at, poses.Joined(block, around))
		}
	}
	return ghost.Of(planned)
}

// blockAt returns what a plan would put at a place of its box, or air.
func (pl plan) blockAt(at terrain.BlockPos, world func(terrain.BlockPos) terrain.Block) terrain.Block {
	switch pl.kind {
	case spherePlan:
		if !move.InSphere(at.X, at.Y, at.Z, pl.box.Max.X) {
			return terrain.Air
		}
	case replacePlan:
		old := world(at)
		if !poses.Alike(old, pl.old) {
			return terrain.Air
		}
		return poses.InPlaceOf(pl.with, old)
	default:
	}
	return pl.with
}

// The colours of the boxes that the tools draw.
var (
	selectionColour = [3]float32{1, 0.82, 0.3}
	pasteColour     = [3]float32{0.35, 0.85, 1}
	dangerColour    = [3]float32{1, 0.3, 0.25}
	cornerColours   = [2][3]float32{{1, 0.45, 0.35}, {0.4, 0.65, 1}}
)

// markTools works out what the tools draw in the world in this frame. With none in use, that is nothing.
func (p *play) markTools() {
	p.marks = display.Marks{Boxes: p.marks.Boxes[:0]}
	switch tool := p.state.InHand().Tool; {
	case p.paste.underway:
		p.followAim()
		p.markPaste()
	case p.inTools || tool == game.Wand:
		p.markSelection()
		p.markPlan(p.preview.hovered)
	case tool == game.SphereTool && !p.survival() && p.aim.block != terrain.Air && p.aim.creature == nil:
		r := int32(p.radius)
		around := terrain.Box{Min: terrain.BlockPos{X: -r, Y: -r, Z: -r}, Max: terrain.BlockPos{X: r, Y: r, Z: r}}
		p.marks.Ghost = p.ghostOf(plan{kind: spherePlan, box: around, with: p.filling()})
		p.marks.Corner, p.marks.Faint = p.aim.At.Offset(-r, -r, -r), true
	}
	if p.marks.Ghost == nil && !p.preview.making {
		p.preview.made, p.preview.ghost = plan{}, nil // the world may change before it is wanted again
	}
}

func (p *play) mark(box terrain.Box, colour [3]float32, tint float32) {
	p.marks.Boxes = append(p.marks.Boxes, display.MarkedBox{Box: box, Colour: colour, Tint: tint})
}

func (p *play) markPaste() {
	box, colour, tint := p.pasteBox(), pasteColour, float32(0)
	if p.barred(box) {
		colour, tint = dangerColour, 0.25
	} else if p.paste.air {
		tint = 0.12
	}
	p.mark(box, colour, tint)
	p.marks.Ghost, p.marks.Corner = p.clipboard.ghost, box.Min
}

// barred reports whether a box is known to be where the player may not build.
func (p *play) barred(box terrain.Box) bool {
	border := p.client.Border()
	return border.Excludes(box.Min) || border.Excludes(box.Max)
}

// shownSelection returns the selection. While it has one corner, the other follows the wand.
func (p *play) shownSelection() (box terrain.Box, ok bool) {
	box, ok = p.selection.box()
	if ok && !p.selection.complete() && p.deck.Top() == nil {
		box = terrain.BoxOf(box.Min, p.pointed())
	}
	return box, ok
}

func (p *play) markSelection() {
	box, ok := p.shownSelection()
	if !ok {
		return
	}
	colour, tint := selectionColour, float32(0.12)
	if clip.CheckBox(box, "") != nil || p.barred(box) {
		colour = dangerColour
	}
	if p.preview.hovered.kind != noPlan {
		tint = 0
	}
	p.mark(box, colour, tint)
	for i, corner := range p.selection.corners {
		if p.selection.set[i] && !p.inTools {
			p.mark(terrain.BoxOf(corner, corner), cornerColours[i], 0.3)
		}
	}
}

func (p *play) markPlan(pl plan) {
	inner := terrain.Box{Min: pl.box.Min.Offset(1, 1, 1), Max: pl.box.Max.Offset(-1, -1, -1)}
	switch pl.kind {
	case clearPlan:
		p.mark(pl.box, dangerColour, 0.35)
	case hollowPlan:
		if inner.Contains(inner.Min) {
			p.mark(inner, pasteColour, 0.2)
		}
	case fillPlan, replacePlan:
		p.marks.Ghost, p.marks.Corner = p.ghostOf(pl), pl.box.Min
	default:
	}
}
