package render

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"terrace.example/terrace/client"
	rules "terrace.example/terrace/game"
	"terrace.example/terrace/internal/view/display"
	"terrace.example/terrace/internal/view/models"
	"terrace.example/terrace/internal/view/scene"
	"terrace.example/terrace/internal/view/sound"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

const (
	// Shadows and dust are too small to see beyond detailMetres, and drops and smoke beyond dropMetres.
	detailMetres, dropMetres = 32, 64
	// casterMetres is the distance within which a figure casts a shadow of its own shape.
	casterMetres = 48
)

// cast is all that moves in a game: it follows them from frame to frame, and cues their sounds.
type cast struct {
	world    models.World
	play     func(sound.Cue)
	listener listener

	// entities is the others, as they are in this frame.
	entities []client.Entity
	actors   map[protocol.EntityID]*role
	frame    uint32
	dust     models.Dust
	wisps    models.Wisps

	particles models.Particles
	mods      modCues

	player models.Actor
	hand   models.Hand
	boom   models.Boom
	swung  bool
	bed    bed
	// drawn is how far the bow was drawn a frame ago, and untilGust the seconds until more wind is due.
	drawn, untilGust float32
	// last is the player's part in the game a frame ago; its catalogue is nil at first.
	last client.Game
	dig  dig
	// haunted is set while a tool shows a ghost.
	haunted bool

	// sketch is what the camera sees of the world, held what is fixed to the camera, and casters what the light sees.
	sketch, held, casters models.Sketch
	solid                 [slabs][]models.Vertex // the parts of the sketch that are in each slab
}

// role is an actor that plays another entity.
type role struct {
	models.Actor
	frame uint32 // the last that it was in
}

// dig is the block that the player is digging.
type dig struct {
	at       terrain.BlockPos
	progress float64
	underway bool
}

// movePlayer makes an entity of the player, as others would see it.
func (c *cast) movePlayer(v *display.Sight, g *client.Game, seconds float32) {
	if c.last.Catalogue == nil {
		c.last = *g
	}
	item := g.InHand()
	e := client.Entity{
		ID: v.Self.ID, Kind: protocol.Player, Creature: v.Self.Creature, Name: v.Name, Item: item.Name,
		Pos: v.Self.Pos, Yaw: v.Yaw, Pitch: v.Pitch, Stance: v.Self.Predicted.Stance, Guise: ownGuise(v, g),
	}
	if c.bed.inUse {
		e.Pos, e.Yaw, e.Pitch = c.bed.foot, c.bed.yaw, 0
		e.Guise |= protocol.Sleeping
	}
	flag := func(a protocol.Appearance, set bool) { e.Appearance |= a * protocol.Appearance(oneIf(set)) }
	flag(protocol.Swinging, c.swung || c.dig.underway)
	flag(protocol.Hurt, g.Health < c.last.Health)
	flag(protocol.Dead, g.Health == 0)
	flag(protocol.It, g.It)
	events := c.player.Update(&e, seconds, c.world)
	events &^= models.Blocked // the player is hurt only by what their shield has not stopped
	events |= c.fight(v, g)
	c.hand.Update(&item, c.drawn, seconds)
	c.blowWind(seconds)
	if block := c.world.Block(c.dig.at); events&models.Swung != 0 && c.dig.underway && block != terrain.Air {
		events &^= models.Swung
		c.dust.Chip(c.dig.at, block, c.listener.ear, c.world)
		c.cue(sound.Dig, block, middle(c.dig.at))
	}
	c.react(&c.player, events)
	c.hearChanges(&c.last, g)
	c.last = *g
	c.swung = false
}

// ownGuise returns what the player wears and is doing, but for sleep.
func ownGuise(v *display.Sight, g *client.Game) protocol.Guise {
	best := rules.Hand
	for _, stack := range g.Outfit {
		item, _ := g.Catalogue.Item(stack.Item)
		best = max(best, item.Tier)
	}
	guise := protocol.Armoured(best) | v.Self.Predicted.Ride.Guise()
	add := func(flag protocol.Guise, set bool) { guise |= flag * protocol.Guise(oneIf(set)) }
	add(protocol.Shielded, g.Outfit.In(rules.ArmSlot).Count > 0)
	add(protocol.Guarding, v.Guarding)
	add(protocol.Winding, v.Drawn > 0)
	return guise
}

// fight returns what the player has done with a bow or a shield since the last frame.
func (c *cast) fight(v *display.Sight, g *client.Game) (events models.Events) {
	if c.drawn > 0 && v.Drawn == 0 && g.Held == c.last.Held {
		events |= models.Loosed
	}
	c.drawn = float32(v.Drawn)
	if v.Guarding && g.Outfit.In(rules.ArmSlot) != c.last.Outfit.In(rules.ArmSlot) { // a blow has worn it
		events |= models.Blocked
	}
	return events
}

func (c *cast) moveOthers(seconds float32) {
	c.frame++
	if c.actors == nil {
		c.actors = map[protocol.EntityID]*role{}
	}
	for i := range c.entities {
		e := &c.entities[i]
		r := c.actors[e.ID]
		if r == nil {
			r = new(role)
			c.actors[e.ID] = r
		}
		r.frame = c.frame
		c.react(&r.Actor, r.Update(e, seconds, c.world))
	}
	for id, r := range c.actors {
		if r.frame != c.frame {
			c.react(&r.Actor, r.Leave())
			delete(c.actors, id)
		}
	}
}

func middle(at terrain.BlockPos) mgl64.Vec3 { return models.Corner(at).Add(mgl64.Vec3{0.5, 0.5, 0.5}) }

// edited gives a change of block its sound and dust, whoever made it.
func (c *cast) edited(e scene.Edit) {
	at := middle(e.At)
	kind, block, heard := editSound(e.From, e.To)
	if !heard || at.Sub(c.listener.ear).Len() > detailMetres {
		return
	}
	c.cue(kind, block, at)
	if kind == sound.Break {
		c.dust.Burst(e.At, block, c.world)
	}
}

// compose sketches all that a camera may see. The slabs share all that is near, and the far one has the rest too.
func (c *cast) compose(cam *camera, v *display.Sight, catalogue *rules.Catalogue, withPlayer bool) {
	s := &c.sketch
	c.followGhost(&v.Marks)
	s.Begin(cam.eye)
	// add takes the range of distances ahead in which the actor must begin.
	add := func(a *models.Actor, from, to float32) {
		centre, reach := cam.relative(a.Pos).Add(mgl32.Vec3{0, 1, 0}), a.Reach()
		depth, metres := centre.Dot(cam.forward)-reach, centre.Len()
		if depth < from || depth >= to || a.Kind == protocol.Drop && metres > dropMetres {
			return
		}
		if !cam.sees(centre, mgl32.Vec3{reach, reach, reach}) {
			return
		}
		if a != &c.player && a.Surrounds(cam.eye) {
			return
		}
		item, _ := catalogue.Item(a.Item)
		a.Draw(s, &item)
		if metres < detailMetres {
			a.Shadow(s, c.world)
		}
	}
	if withPlayer {
		add(&c.player, -farDepth, farDepth)
	} else if !v.Bare {
		c.player.DrawBoat(s)
	}
	if v.Outlined && !v.Bare && !c.bed.inUse {
		s.Outline(v.Aimed, c.world.Block(v.Aimed), cam.pixel())
	}
	if c.dig.underway {
		s.Cracks(c.dig.at, c.world.Block(c.dig.at), c.dig.progress, &c.player)
	}
	c.dust.Draw(s, cam.rotation.Transpose())
	c.wisps.Draw(s, cam.rotation.Transpose())
	c.particles.Draw(s, cam.rotation.Transpose())
	ghostIsNear := c.haunted && isNear(cam, &v.Marks)
	if ghostIsNear {
		c.composeGhost(v)
	}
	for i := range c.entities {
		add(&c.actors[c.entities[i].ID].Actor, -farDepth, splitDepth)
	}
	near := len(s.Solid)
	for i := range c.entities {
		add(&c.actors[c.entities[i].ID].Actor, splitDepth, farDepth)
	}
	if c.haunted && !ghostIsNear {
		c.composeGhost(v)
	}
	c.composeBoxes(cam, v)
	c.solid = [slabs][]models.Vertex{s.Solid[:near], s.Solid}
}

// composeCasters sketches the figures that are near enough for their shadows to show, even if they are out of view.
func (c *cast) composeCasters(cam *camera, toLight mgl32.Vec3, catalogue *rules.Catalogue, withPlayer bool) {
	s := &c.casters
	s.Begin(cam.eye)
	s.SeenFrom = new(toLight.Mul(-1)) // as the shadow map takes the faces that look away
	add := func(a *models.Actor) {
		if cam.relative(a.Pos).Len() < casterMetres {
			item, _ := catalogue.Item(a.Item)
			a.Draw(s, &item)
		}
	}
	if withPlayer {
		add(&c.player)
	}
	for i := range c.entities {
		add(&c.actors[c.entities[i].ID].Actor)
	}
}

// veils gives the colour at the edges of the view, in each liquid.
var veils = [...]mgl32.Vec4{inWater: {0.01, 0.07, 0.16, 0.5}, inLava: {0.55, 0.06, 0, 0.9}}

// composeHeld sketches what is fixed to the camera.
func (c *cast) composeHeld(cam *camera, withHand bool, w weather) {
	s, view := &c.held, cam.rotation.Transpose()
	s.Begin(cam.eye)
	if withHand {
		c.hand.Draw(s, &c.player, view, cam.aspect())
	}
	if w.medium != inAir && !w.plain {
		s.Veil(view, cam.aspect(), veils[w.medium])
	}
}
