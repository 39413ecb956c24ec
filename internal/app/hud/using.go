package hud

import (
	"cmp"
	"slices"
	"time"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/app/listing"
	"terrace.example/terrace/internal/app/prefs"
	"terrace.example/terrace/internal/text/words"
	"terrace.example/terrace/internal/world/poses"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// repeatFarming is how often a held button tills, sows or reaps: longer than a click, and less than a block's walk.
const repeatFarming = 180 * time.Millisecond

// use acts on a press of the button that places, uses and eats.
func (p *play) use() {
	item := p.state.InHand()
	p.aimFor(item)
	p.worked, p.tended = nil, p.tends()
	sneaking, block := p.held[prefs.Sneak], p.aim.block
	switch {
	case p.tended:
		p.swing()
		p.client.Tend(p.aim.creature.ID, p.learnt(item))
	case p.aimsAtStation() && !sneaking:
		p.showInventory()
	case p.reaches(terrain.Writable) && !p.places(item):
		p.askForSign(p.aim.At)
	case item.Behaviour == sowing && p.aimsAtCrop() && !p.reaps(): // a seed that is also food would be eaten
		p.notify("Something grows here already")
		p.worked = new(p.aim.At)
	case item.Tool == game.SphereTool && block != terrain.Air && !p.reaches(terrain.Usable):
		p.swing()
		p.client.Sphere(p.aim.At, p.radius, p.filling().ID(), p.refused)
	default:
		used := p.useOnBlock(item)
		if !used {
			p.takeGrip(item)
		}
	}
}

// aimFor is takeAim for using an item, which may be one for the top of a liquid.
func (p *play) aimFor(item game.Item) {
	p.takeAim()
	if item.Aims == game.AimsAtLiquid || item.Block.Info().Placing == terrain.PlacedAfloat {
		creature, wet := p.aim.creature, either(item.Aims == game.AimsAtLiquid, anyLiquid, liquidsTop)
		p.aim, p.aim.metres = p.gaze().traceBlocks(p.client.BlockAt, handMetres, wet)
		p.aim.creature = creature
	}
}

// reaches reports whether the aimed block has a trait, and is near enough for a hand.
func (p *play) reaches(trait terrain.Traits) bool {
	return p.aim.block.Has(trait) && p.aim.metres <= handMetres
}

// aimsAtStation reports whether the aimed block is one that recipes are made beside, as a workbench is.
func (p *play) aimsAtStation() bool {
	name := p.aim.block.Item()
	isHere := func(r game.Recipe) bool { return r.Station == name }
	return p.survival() && !game.IsFurnace(p.aim.block) && slices.ContainsFunc(p.state.Catalogue.Recipes(), isHere)
}

// places reports whether using an item would put down its block.
func (p *play) places(item game.Item) bool {
	answers := p.aimsAtStation() || p.reaches(terrain.Usable) || p.reaches(terrain.Writable)
	return item.Block != terrain.Air && (p.held[prefs.Sneak] || !answers)
}

// tends reports whether a use is for the creature or the boat that is aimed at. What has another use goes past a
// creature.
func (p *play) tends() bool {
	creature, item := p.aim.creature, p.state.InHand()
	switch {
	case creature == nil || creature.Kind == protocol.Player:
		return false
	case creature.Creature.Vehicle || creature.Creature.Usable:
		return item.Block == terrain.Air || !p.held[prefs.Sneak]
	case item.Name == "":
		return !p.hasShield() && !p.reaches(terrain.Usable)
	}
	return isOffering(item)
}

// isOffering reports whether an item is one that some animal may want, or be shorn or milked with.
func isOffering(item game.Item) bool {
	isFeed := item.Food > 0 || item.Behaviour == sowing
	return isFeed || item.Behaviour == scooping || listing.OwnName(item.Name) == "shears"
}

// useOnBlock uses an item on the aimed block, or on nothing if there is none. It reports whether there was anything to
// do.
func (p *play) useOnBlock(item game.Item) bool {
	var at *game.Aim
	if p.aim.block != terrain.Air {
		at = &p.aim.Aim
	}
	operates := game.Operable(p.aim.block) && !p.held[prefs.Sneak]
	answered := either(operates, p.refused, p.learnt(item))
	if p.places(item) && item.Block.Has(terrain.Writable) {
		answered = p.editsOncePlaced(p.aim.Aim)
	}
	used := p.client.Use(at, answered)
	if !used {
		return false
	}
	p.swing()
	if item.Worn != 0 && !operates {
		p.notify(cmp.Or(p.usage(item), "You put on the "+words.Name(item.Name)))
	}
	p.wantsChest = p.aim.block.Has(terrain.Container)
	if p.reaps() || !operates && (item.Behaviour == tilling || item.Behaviour == sowing) {
		p.worked = new(p.aim.At)
	}
	return true
}

// keepPlacing goes on for a held button. It opens nothing, and eats nothing.
func (p *play) keepPlacing() {
	item := p.state.InHand()
	p.aimFor(item)
	if p.places(item) {
		p.useOnBlock(item)
	}
}

// keepFarming tills, sows or reaps each new block that a held button passes over, if it is fit for that.
func (p *play) keepFarming() {
	item := p.state.InHand()
	if p.aim.block == terrain.Air || p.aim.At == *p.worked || p.deck.Since(p.acted) < repeatFarming {
		return
	}
	peek := func(at terrain.BlockPos) (terrain.Block, bool) { return p.client.BlockAt(at), true }
	if p.reaps() || poses.Farmed(item.Name, item.Behaviour, p.aim.At, peek) != nil {
		p.useOnBlock(item)
	}
}

// aimsAtCrop reports whether the aimed block is a plant on tilled soil, or the soil under one.
func (p *play) aimsAtCrop() bool {
	at := p.aim.At
	if poses.IsTilled(p.aim.block) {
		at = at.Offset(0, 1, 0)
	}
	crop, soil := p.client.BlockAt(at), p.client.BlockAt(at.Offset(0, -1, 0))
	isCrop := crop.Shape() == terrain.ShapePlant && !poses.IsBare(crop)
	return p.aim.block != terrain.Air && isCrop && poses.IsTilled(soil)
}

// reaps reports whether a use would reap the aimed block. One who sneaks uses their item instead.
func (p *play) reaps() bool {
	return poses.IsRipe(p.aim.block) && (!p.held[prefs.Sneak] || p.state.InHand().Name == "")
}
