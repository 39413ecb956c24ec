package hud

import (
	"errors"
	"math"
	"slices"
	"sync/atomic"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"terrace.example/terrace/client"
	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/app/prefs"
	"terrace.example/terrace/internal/text/words"
	"terrace.example/terrace/internal/world/move"
	"terrace.example/terrace/terrain"
)

const (
	// repeatEdit is how often a held button digs or places.
	repeatEdit  = 250 * time.Millisecond
	firstRadius = 3
	// quickDig is the most ticks that a dig may take and still finish after its button is released.
	quickDig = 3
)

// hands is what the player is doing to the world.
type hands struct {
	aim aim
	// acted is when the arm last swung.
	acted time.Time
	dig   *dig
	// radius is the sphere tool's.
	radius int
	// wantsChest is set from using a chest until its screen shows.
	wantsChest bool
	// chestOffer is the last that a mod has made of a chest's screen.
	chestOffer uint32
	// worked is the block that was last tilled, sown or reaped, while the button is held for more. Otherwise it is nil.
	worked *terrain.BlockPos
	// tended is set if the button was pressed on a creature or a boat, so that holding it places nothing.
	tended bool
	gripping
	coaching
	pain
}

// dig is a dig that takes time, as in survival. A refused one is kept, so that a held button does not ask again.
type dig struct {
	at    terrain.BlockPos
	block terrain.Block
	quick bool
	// over is set once it may be tried again, and answered once the server has said anything of it.
	over, answered atomic.Bool
}

// gaze returns the ray through the crosshair, or through the finger that has taken its place.
func (p *play) gaze() ray {
	way := direction(p.yaw, p.pitch)
	if f := p.aiming; f != nil {
		room := p.ui.Bounds()
		perPoint := math.Tan(mgl64.DegToRad(p.fieldOfView()/2)) / float64(room.H/2)
		right := direction(p.yaw+90, 0).Mul(float64(f.X-room.W/2) * perPoint)
		up := direction(p.yaw, p.pitch+90).Mul(float64(room.H/2-f.Y) * perPoint)
		way = way.Add(right).Add(up).Normalize()
	}
	return ray{p.deck.Window.Eye(p.client.Self()), way}
}

// takeAim finds what is under the crosshair, as far away as what is in the hand works.
func (p *play) takeAim() {
	const flightMargin = 4 // metres, as a player with the sphere tool may be flying fast
	metres, entities := handMetres, p.entities
	switch {
	case p.paste.underway || p.holdsWand():
		metres, entities = wandMetres, nil
	case p.state.InHand().Tool == game.SphereTool && !p.survival():
		metres = move.SphereReach.Metres() - flightMargin
	}
	p.aim = p.gaze().trace(p.client.BlockAt, entities, metres)
}

// work goes on with whatever a held button is doing.
func (p *play) work() {
	p.takeAim()
	p.keepGrip()
	p.coach()
	p.feelPain()
	p.heedChestOffer()
	due := p.deck.Since(p.acted) > repeatEdit
	switch {
	case p.paste.underway || p.holdsWand(): // a button that was held before is not for these
	case p.grip == drawing || p.grip == spying:
	case p.held[prefs.Dig] && p.survival():
		p.keepDigging()
		if due && p.dig != nil {
			p.swing()
		}
	case p.held[prefs.Dig] && due && p.aim.creature == nil && p.state.InHand().Tool != game.SphereTool:
		p.strike()
	case !p.held[prefs.Use] || p.grip != loosened || p.tended:
	case p.worked != nil:
		p.keepFarming()
	case due:
		p.keepPlacing()
	}
}

func (p *play) swing() {
	p.acted = p.deck.Now()
	p.deck.Window.Swing()
}

func (p *play) strike() {
	if p.grip == drawing || p.grip == spying {
		return
	}
	p.takeAim()
	p.swing()
	switch {
	case p.aim.creature != nil:
		p.client.Strike(p.aim.creature.ID, p.refused)
	case p.aim.block == terrain.Air:
	case p.survival():
		p.keepDigging()
	case p.state.InHand().Tool == game.SphereTool:
		p.client.Sphere(p.aim.At, p.radius, terrain.Air.String(), p.refused)
	default:
		p.client.Dig(p.aim.At, p.refused)
	}
}

func (p *play) keepDigging() {
	// The block is shown as gone a moment before the server has finished, and another dig would stop it.
	if d := p.dig; d != nil && !d.answered.Load() && p.client.BlockAt(d.at) != d.block {
		return
	}
	if p.aim.block == terrain.Air || p.aim.creature != nil {
		p.stopDigging()
		return
	}
	if p.dig != nil && p.dig.at == p.aim.At && p.dig.block == p.aim.block && !p.dig.over.Load() {
		return
	}
	catalogue, tool := p.state.Catalogue, p.state.InHand().Name
	d := &dig{at: p.aim.At, block: p.aim.block, quick: catalogue.DigTicks(p.aim.block, tool) <= quickDig}
	p.dig = d
	p.client.Dig(d.at, func(err error) {
		defer d.answered.Store(true)
		if err == nil || errors.Is(err, client.ErrStoppedDigging) {
			d.over.Store(true)
		} else {
			p.refused(err)
		}
	})
	if wanted := catalogue.Wants(d.block, tool); wanted != "" {
		p.notify("You need " + words.One(wanted) + " to collect " + words.Plural(d.block.Item()))
	}
}

func (p *play) stopDigging() {
	if _, progress, ok := p.client.Digging(); ok && progress < 1 && p.dig != nil && !p.dig.quick {
		p.client.StopDigging()
	}
	p.dig = nil
}

// filling returns what the sphere tool fills with: the next block along the hotbar, or stone if there is none.
func (p *play) filling() terrain.Block {
	for i := range game.Slot(game.HotbarSlots) {
		stack := p.state.Inventory[(p.state.Held+i)%game.HotbarSlots]
		if item, _ := p.state.Catalogue.Item(stack.Item); item.Block != terrain.Air {
			return item.Block
		}
	}
	stone, _ := terrain.BlockNamed("stone")
	return stone
}

func (p *play) choose(slot game.Slot) {
	if slot != p.state.Held {
		p.client.Select(slot, nil)
	}
	p.state.Held = slot
	p.notify(title(p.state.Inventory[slot].Item))
}

// pick puts the aimed block in the hand, if the player has one or may have any.
func (p *play) pick() {
	p.takeAim()
	if p.aim.block != terrain.Air {
		p.take(p.aim.block.Item())
	}
}

// take is pick for an item of a name.
func (p *play) take(name string) {
	has := slices.IndexFunc(p.state.Inventory[:], func(s game.Stack) bool { return s.Item == name })
	switch {
	case has >= 0 && has < game.HotbarSlots:
		p.choose(game.Slot(has))
	case !p.survival():
		p.choose(p.roomyHand())
		p.client.Conjure(p.state.Held, name, p.refused)
	case has >= 0:
		p.choose(p.roomyHand())
		p.client.Move(game.Slot(has), p.state.Held, game.MaxStack, p.refused)
	default:
		p.notify("You have no " + words.Plural(name))
		return
	}
	p.notify(title(name))
}

// roomyHand returns the first empty slot of the hotbar, counting from the held one. If all are full, it returns that.
func (p *play) roomyHand() game.Slot {
	for i := range game.Slot(game.HotbarSlots) {
		if slot := (p.state.Held + i) % game.HotbarSlots; p.state.Inventory[slot].Count == 0 {
			return slot
		}
	}
	return p.state.Held
}

func (p *play) throw(from game.Slot, all bool) {
	count := int(p.stackIn(from).Count)
	if !all {
		count = min(count, 1)
	}
	if count > 0 {
		p.client.Throw(from, count, p.refused)
	}
}

func (p *play) undo(redo bool) {
	act, did := p.client.Undo, "Undone"
	if redo {
		act, did = p.client.Redo, "Redone"
	}
	act(func(err error) {
		p.refused(err)
		if err == nil {
			p.notify(did)
		}
	})
}
