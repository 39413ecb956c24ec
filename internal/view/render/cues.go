package render

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"terrace.example/terrace/client"
	rules "terrace.example/terrace/game"
	"terrace.example/terrace/internal/view/models"
	"terrace.example/terrace/internal/view/sound"
	"terrace.example/terrace/internal/world/move"
	"terrace.example/terrace/internal/world/poses"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// listener is where sounds are heard from, and which way is right.
type listener struct{ ear, right mgl64.Vec3 }

// ownMetres is the distance within which a sound is as loud as the player's own.
const ownMetres = 2

// hears returns how far away a sound at a place seems, and how far to the right.
func (l *listener) hears(at mgl64.Vec3) (metres, pan float32) {
	way := at.Sub(l.ear)
	length := max(way.Len(), ownMetres)
	return float32(length - ownMetres), float32(way.Dot(l.right) / length)
}

var soundMaterials = [terrain.Materials]sound.Material{
	terrain.MaterialStone: sound.Stone, terrain.MaterialWood: sound.Wood, terrain.MaterialSoil: sound.Soil,
	terrain.MaterialSand: sound.Sand, terrain.MaterialPlant: sound.Leaves, terrain.MaterialGlass: sound.Glass,
	terrain.MaterialMetal: sound.Metal, terrain.MaterialCloth: sound.Cloth, terrain.MaterialSnow: sound.Snow,
}

// ownSounds has the blocks that do not sound like the rest of their material, by name.
var ownSounds = map[string]sound.Material{"gravel": sound.Gravel}

func soundOf(b terrain.Block) sound.Material {
	info := b.Info()
	if own, ok := ownSounds[info.Name]; ok {
		return own
	}
	return soundMaterials[info.Material]
}

// cue plays a sound at a place. The block matters to the kinds that take a material.
func (c *cast) cue(kind sound.Kind, b terrain.Block, at mgl64.Vec3) {
	metres, pan := c.listener.hears(at)
	c.play(sound.Cue{Kind: kind, Material: soundOf(b), Metres: metres, Pan: pan})
}

// eventSounds has the events that sound the same wherever they happen.
var eventSounds = [...]struct {
	event models.Events
	kind  sound.Kind
}{
	{models.Swung, sound.Swish}, {models.Drew, sound.Draw}, {models.Loosed, sound.Twang}, {models.Struck, sound.Thud},
	{models.Blocked, sound.Clang}, {models.Swelled, sound.Swell}, {models.Burst, sound.Burst},
	{models.Stomped, sound.Stomp}, {models.Slammed, sound.Slam}, {models.Faded, sound.Poof},
	{models.Unfurled, sound.Unfurl},
}

// react gives what an actor did its sound and spray.
func (c *cast) react(a *models.Actor, events models.Events) {
	feet := mgl64.Vec3(a.Pos)
	metres := feet.Sub(c.listener.ear).Len()
	if events == 0 || metres > dropMetres {
		return
	}
	c.wisps.Raise(a, events)
	if metres > sound.Earshot {
		return
	}
	ground := c.underfoot(feet)
	switch {
	case ground == terrain.Air:
	case ground.Shape() == terrain.ShapeLiquid && events&(models.Stepped|models.Landed) != 0:
		events |= models.Stroked
	case events&models.Landed != 0:
		c.cue(sound.Land, ground, feet)
	case events&models.Stepped != 0:
		c.cue(sound.Step, ground, feet)
	}
	switch {
	case events&(models.Splashed|models.Stroked) == 0:
	case ground.Has(terrain.Burning):
		c.cue(sound.Fizz, terrain.Air, feet)
	case events&models.Splashed != 0:
		c.cue(sound.Splash, terrain.Air, feet)
		c.dust.Spray(feet.Add(mgl64.Vec3{0, 0.8, 0}), 30, c.world)
	default:
		c.cue(sound.Swim, terrain.Air, feet)
		c.dust.Spray(feet.Add(mgl64.Vec3{0, 0.3, 0}), 4, c.world)
	}
	if events&models.Rowed != 0 {
		c.cue(sound.Row, terrain.Air, feet)
		for _, blade := range a.Blades() {
			c.dust.Spray(blade, 7, c.world)
		}
	}
	for _, row := range eventSounds {
		if events&row.event != 0 {
			c.cue(row.kind, terrain.Air, feet)
		}
	}
	if events&(models.WasHurt|models.Died|models.Called) != 0 && a.Creature != nil {
		if cry, known := sound.Cry(a.Creature.Model.Cry, events&models.Died != 0); known {
			c.cue(cry, terrain.Air, feet)
		}
	}
}

// underfoot returns what feet are in, if that can be heard, or else what they are on.
func (c *cast) underfoot(feet mgl64.Vec3) terrain.Block {
	in := c.world.Block(models.BlockAt(feet))
	if in.Liquid() != terrain.Air {
		return in.Liquid()
	}
	if in.Shape() == terrain.ShapeBulky || in.Has(terrain.Climbable) {
		return in
	}
	// On an edge, only a corner of them is over the ground.
	for _, corner := range [...][2]float64{{0, 0}, {-0.3, -0.3}, {0.3, -0.3}, {-0.3, 0.3}, {0.3, 0.3}} {
		if b := c.world.Block(models.BlockAt(feet.Add(mgl64.Vec3{corner[0], -0.1, corner[1]}))); b.Solid() {
			return b
		}
	}
	if fence := c.world.Block(models.BlockAt(feet).Offset(0, -1, 0)); move.Height(fence) > protocol.Metre {
		return fence
	}
	return terrain.Air
}

// heardSoils is those that a tool makes of another. The rest spread by themselves, in silence.
var heardSoils = map[string]bool{"tilled_soil": true}

// editSound returns how a change of block sounds, and of what. Water that flows is silent, and so are a block that
// joins another, and the second part of a door or a bed, which changes with the first. So are crops that grow, grass
// that spreads and soil that dries.
func editSound(from, to terrain.Block) (kind sound.Kind, of terrain.Block, heard bool) {
	empty := func(b terrain.Block) bool { return b == terrain.Air || b.Shape() == terrain.ShapeLiquid }
	was, is := from.Info(), to.Info()
	leads := !is.Head && (!is.Upper || is.Shape != terrain.ShapeDoor && is.Shape != terrain.ShapePlant)
	switch same := poses.Same(from, to); {
	case is.Shape == terrain.ShapePlant && was.Name == is.Name && was.Count != is.Count && !to.Has(terrain.Stackable):
		return sound.Break, from, is.Count < was.Count // a crop is reaped, or else it grows
	case was.Material == terrain.MaterialSoil && is.Material == terrain.MaterialSoil && from.Solid() && to.Solid():
		return sound.Place, to, !same && heardSoils[is.Name]
	case same && was.Open != is.Open:
		return sound.Door, to, leads
	case same:
		return sound.Switch, to, was.On != is.On
	case empty(from) && from.Has(terrain.Burning) && to.Solid():
		return sound.Fizz, to, true
	case !empty(to):
		return sound.Place, to, leads
	case !empty(from):
		return sound.Break, from, true
	}
	if to.Has(terrain.Burning) {
		return sound.Fizz, to, !is.Flowing && from == terrain.Air
	}
	return sound.Swim, to, to != terrain.Air && !is.Flowing && from == terrain.Air
}

// hearChanges plays eating and picking up, which show only in the player's belongings and vitals.
func (c *cast) hearChanges(was, now *client.Game) {
	count := func(g *client.Game) (items int) {
		for _, stack := range g.Inventory {
			items += int(stack.Count)
		}
		return items
	}
	switch {
	case was.Health == 0 || now.Mode != rules.Survival:
	case now.Food > was.Food:
		c.play(sound.Cue{Kind: sound.Eat})
	case count(now) > count(was):
		c.play(sound.Cue{Kind: sound.PickUp})
	}
}

// blowWind keeps up the sound of the air while the player glides. It grows louder with speed, and then higher.
func (c *cast) blowWind(seconds float32) {
	const calm, brisk, fastest = 4, 30, 50 // metres a second
	speed := c.player.Airspeed()
	c.untilGust -= seconds
	if speed < calm || c.untilGust > 0 {
		return
	}
	c.untilGust = sound.GustSeconds
	c.play(sound.Cue{Kind: sound.Wind, Hush: 1 - min(speed/brisk, 1)})
	if speed > brisk {
		c.play(sound.Cue{Kind: sound.Gale, Hush: mgl32.Clamp((fastest-speed)/(fastest-brisk), 0, 1)})
	}
}
