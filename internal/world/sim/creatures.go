package sim

import (
	"cmp"
	"slices"

	"terrace.example/terrace/game"
	"terrace.example/terrace/protocol"
)

// species is the table of creatures.
var species = [protocol.EntityKinds]struct {
	health int
	// pace is its speed when it strolls, in 127ths of a walk.
	pace   int
	leaves []game.Stack
}{
	protocol.Mob:     {pace: 64},
	protocol.Sheep:   {8, 40, []game.Stack{{Item: "wool", Count: 2}, {Item: "raw_mutton", Count: 2}}},
	protocol.Pig:     {10, 40, []game.Stack{{Item: "raw_pork", Count: 3}}},
	protocol.Prowler: {16, 50, []game.Stack{{Item: "coal", Count: 2}}},
}

func (w *World) night() bool { return w.dayTick >= dusk || w.dayTick < dawn }

func apart(a, b *Entity) (distance protocol.Length) {
	for axis := range a.Body.Pos {
		d := a.Body.Pos[axis] - b.Body.Pos[axis]
		distance = max(distance, d, -d)
	}
	return distance
}

func (w *World) nearestPlayer(e *Entity, within protocol.Length) *Entity {
	players := w.near(e, within, func(o *Entity) bool { return o.Player != nil && !o.Player.dead() && o.Player.spared <= w.tick })
	if len(players) == 0 {
		return nil
	}
	return slices.MinFunc(players, func(a, b *Entity) int { return cmp.Compare(apart(e, a), apart(e, b)) })
}

// notice lets a wild creature take up a chase, when it decides what to do.
func (w *World) notice(e *Entity, luck uint64) {
	var quarry *Entity
	switch {
	case e.Kind == protocol.Prowler && w.survival():
		quarry = w.nearestPlayer(e, huntDistance)
	case e.Kind == protocol.Mob && luck>>40%playfulness == 0:
		quarry = w.nearestPlayer(e, playDistance)
		if quarry != nil && quarry.Player.it {
			quarry = nil
		}
	}
	if quarry != nil {
		e.mind.follow(quarry, true, w.tick+chaseTicks)
	}
}

func (m *mind) follow(other *Entity, chasing bool, until protocol.Tick) {
	m.other, m.chasing, m.until = other.ID, chasing, until
}

// pursue steers a creature towards the one that it chases, or away from the one that it flees.
func (w *World) pursue(e *Entity) {
	m := &e.mind
	other := w.player(m.other)
	if other == nil || other.Player.dead() || apart(e, other) > 2*huntDistance {
		m.other, m.chasing, m.until = 0, false, w.tick
		return
	}
	x, z := other.Body.Pos[0]-e.Body.Pos[0], other.Body.Pos[2]-e.Body.Pos[2]
	if !m.chasing {
		x, z = -x, -z
	}
	var best protocol.Length
	for i := range uint64(len(sines)) {
		if way, yaw := heading(i); protocol.Length(way.X)*x+protocol.Length(way.Z)*z > best {
			best, m.controls, e.Look.Yaw = protocol.Length(way.X)*x+protocol.Length(way.Z)*z, paced(way, runningPace), yaw
		}
	}
	if !m.chasing || apart(e, other) > touchDistance || w.parted(e, other) {
		return
	}
	m.controls = (protocol.Controls{})
	if w.tick < e.ready {
		return
	}
	e.ready, e.swung = w.tick+biteTicks, w.tick+gestureTicks
	if e.Kind == protocol.Prowler {
		w.harm(other, biteDamage, "was caught by a prowler")
		return
	}
	w.tag(other, "a mob")
	m.follow(other, false, w.tick+chaseTicks)
}

// parted reports whether a wall or a shut door is between two that are close.
func (w *World) parted(a, b *Entity) bool {
	const looks = 4
	for i := range protocol.Length(looks + 1) {
		var at protocol.Vec
		for axis := range at {
			at[axis] = a.Body.Pos[axis] + (b.Body.Pos[axis]-a.Body.Pos[axis])*i/looks
		}
		at[1] += protocol.Metre * 3 / 4
		if block, _ := w.block(at.Block()); block.Solid() && !block.Info().Open {
			return true
		}
	}
	return false
}

func (w *World) tag(player *Entity, by string) {
	if p := player.Player; !p.it {
		p.itUntil = w.tick + itTicks
		w.setIt(player, true)
		w.tell(player, by+" has tagged you, so you are it; hit someone to pass it on")
	}
}

func (w *World) setIt(player *Entity, it bool) {
	if player.Player.it != it {
		player.Player.it = it
		w.emit(Event{Kind: Felt, Entity: player})
	}
}

// strike tags a player or the mob, and hurts any other creature.
func (w *World) strike(e *Entity, c Act) string {
	target := w.entity(c.Target)
	switch {
	case target == nil || target == e || target.Hidden || target.drop != nil:
		return "there is nobody to hit"
	case target.box().Distance(e.eye()) > float64(strikeReach):
		return "that is too far away to hit"
	case w.tick < e.ready:
		return "you are hitting too fast"
	}
	e.ready, e.swung = w.tick+strikeTicks, w.tick+gestureTicks
	switch m := &target.mind; target.Kind {
	case protocol.Player:
		w.setIt(e, false)
		w.tag(target, e.Name)
	case protocol.Mob:
		w.setIt(e, false)
		m.follow(e, true, w.tick+chaseTicks)
		target.ready = w.tick + headStartTicks
	default:
		return w.wound(e, c, target)
	}
	return w.done(e, c)
}

func (w *World) wound(e *Entity, c Act, target *Entity) string {
	item, _ := w.catalogue.Item(e.Player.inHand())
	m, d := &target.mind, w.draft(e, c.ID)
	m.wounds, target.hurt = m.wounds+item.Damage(), w.tick+gestureTicks
	m.follow(e, target.Kind == protocol.Prowler && w.survival(), w.tick+frightTicks)
	x, z := target.Body.Pos[0]-e.Body.Pos[0], target.Body.Pos[2]-e.Body.Pos[2]
	far := max(x, -x, z, -z, 1)
	target.Body.Velocity, target.Body.Stance = protocol.Vec{x * throwSpeed / far, hopSpeed, z * throwSpeed / far}, 0
	d.wear(e)
	if m.wounds >= species[target.Kind].health {
		(Remove{target.ID}).apply(w)
		if w.survival() {
			d.spill(target.Body.Pos, slices.Clone(species[target.Kind].leaves))
		}
	}
	if len(d.kits)+len(d.Data) == 0 {
		return w.done(e, c)
	}
	d.commit()
	return ""
}
