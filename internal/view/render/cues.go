package render

import (
	"github.com/go-gl/mathgl/mgl64"

	"terrace.example/terrace/client"
	rules "terrace.example/terrace/game"
	"terrace.example/terrace/internal/view/models"
	"terrace.example/terrace/internal/view/sound"
	"terrace.example/terrace/terrain"
)

// listener is where sounds are heard from, and which way is right.
type listener struct{ ear, right mgl64.Vec3 }

// ownMetres is the distance within which a sound is as loud as the player's own.
const ownMetres = 2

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
	way := at.Sub(c.listener.ear)
	metres := max(way.Len(), ownMetres)
	pan := way.Dot(c.listener.right) / metres
	c.play(sound.Cue{Kind: kind, Material: soundOf(b), Metres: float32(metres - ownMetres), Pan: float32(pan)})
}

// react gives what an actor did its sound and spray.
func (c *cast) react(a *models.Actor, events models.Events) {
	feet := mgl64.Vec3(a.Pos)
	if events == 0 || feet.Sub(c.listener.ear).Len() > sound.Earshot {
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
	if events&models.Splashed != 0 {
		c.cue(sound.Splash, terrain.Air, feet)
		c.dust.Spray(feet.Add(mgl64.Vec3{0, 0.8, 0}), 30, c.world)
	} else if events&models.Stroked != 0 {
		c.cue(sound.Swim, terrain.Air, feet)
		c.dust.Spray(feet.Add(mgl64.Vec3{0, 0.3, 0}), 4, c.world)
	}
	if events&models.Swung != 0 {
		c.cue(sound.Swish, terrain.Air, feet)
	}
	if events&(models.WasHurt|models.Died|models.Called) != 0 && a.Creature != nil {
		if cry, known := sound.Cry(a.Creature.Model.Cry, events&models.Died != 0); known {
			c.cue(cry, terrain.Air, feet)
		}
	}
}

// underfoot returns what feet are in, if that can be heard, or else what they are on.
func (c *cast) underfoot(feet mgl64.Vec3) terrain.Block {
	if b := c.world.Block(models.BlockAt(feet)); b.Shape() == terrain.ShapeLiquid || b.Has(terrain.Climbable) {
		return b
	}
	// On an edge, only a corner of them is over the ground.
	for _, corner := range [...][2]float64{{0, 0}, {-0.3, -0.3}, {0.3, -0.3}, {-0.3, 0.3}, {0.3, 0.3}} {
		if b := c.world.Block(models.BlockAt(feet.Add(mgl64.Vec3{corner[0], -0.1, corner[1]}))); b.Solid() {
			return b
		}
	}
	return terrain.Air
}

// editSound returns how a change of block sounds, and of what. Water that flows is silent, and so is
// a door's top half, which changes with its bottom.
func editSound(from, to terrain.Block) (kind sound.Kind, of terrain.Block, heard bool) {
	empty := func(b terrain.Block) bool { return b == terrain.Air || b.Shape() == terrain.ShapeLiquid }
	switch {
	case from.Shape() == terrain.ShapeDoor && to.Shape() == terrain.ShapeDoor:
		return sound.Door, to, !to.Info().Upper
	case !empty(to):
		return sound.Place, to, to.Shape() != terrain.ShapeDoor || !to.Info().Upper
	case !empty(from):
		return sound.Break, from, true
	}
	return sound.Swim, to, to != terrain.Air && !to.Info().Flowing && from == terrain.Air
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
