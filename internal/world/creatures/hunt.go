package creatures

import (
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/protocol"
)

const (
	// huntDistance is how far away most hunters notice a player.
	huntDistance = 16 * protocol.Metre
	// huntMemory is how long one keeps after a player that it no longer notices.
	huntMemory = 8 * protocol.TicksPerSecond
	// stalkTicks is how long it keeps to one way of getting at them.
	stalkTicks = protocol.TicksPerSecond
	// A blow from beyond answerDistance cannot be answered.
	answerDistance = 30 * protocol.Metre
)

// tactics is how an enemy fights. It stalks its foe until an attack can begin, stands still to wind that up, makes it,
// and pauses.
type tactics struct {
	// notice is how far away it notices a player. Unless it smells them, it must see them. With zero it only
	// answers blows.
	notice protocol.Length
	smells bool
	// stalk sets it moving for a while.
	stalk func(c sim.Creature, foe *sim.Entity)
	// attacks is in order of preference.
	attacks []attack
}

// attack is one way to hurt a player.
type attack struct {
	begins func(c sim.Creature, foe *sim.Entity) bool
	// windUp is the time that players have to answer it. If escaped is set and holds meanwhile, nothing comes of it.
	windUp  protocol.Tick
	escaped func(c sim.Creature, foe *sim.Entity) bool
	// step runs in each tick after that, counting from zero, for as long as it returns underway. Any other result is
	// the pause until the next attack.
	step step
}

type step func(c sim.Creature, foe *sim.Entity, tick protocol.Tick) (pause protocol.Tick)

// dealing returns the step that makes a move with some blow.
func dealing(blow sim.Blow, move func(sim.Creature, *sim.Entity, sim.Blow, protocol.Tick) protocol.Tick) step {
	return func(c sim.Creature, foe *sim.Entity, tick protocol.Tick) protocol.Tick {
		return move(c, foe, blow, tick)
	}
}

const underway protocol.Tick = 0

// hunt has a creature fight players in survival.
func hunt(t tactics) sim.Goal { return sim.Goal{Decide: t.decide, Struck: t.struck, Tick: t.tick} }

func (t tactics) decide(c sim.Creature) {
	bout := c.Bout()
	if bout.Stage != sim.Stalking {
		return
	}
	noticed := func(player *sim.Entity) bool {
		return t.notice > 0 && c.MayHarm(player) && (t.smells || c.Sees(player))
	}
	if player := c.NearestPlayer(t.notice, noticed); player != nil {
		bout.Foe, bout.Seen = player.ID, c.Now()
	}
	if c.Now() > bout.Seen+huntMemory {
		bout.Foe = 0
	}
	if foe := c.Foe(); foe != nil {
		t.stalk(c, foe)
	}
}

func (t tactics) struck(c sim.Creature, by *sim.Entity) {
	if c.Distance(by.Body.Pos) > answerDistance {
		return
	}
	bout, wasIdle := c.Bout(), c.Foe() == nil
	bout.Seen = c.Now()
	if !c.MayHarm(by) || bout.Stage != sim.Stalking {
		return
	}
	bout.Foe = by.ID
	if wasIdle {
		t.stalk(c, by)
	}
}

func (t tactics) tick(c sim.Creature) {
	bout := c.Bout()
	if bout.Foe == 0 {
		return
	}
	foe := c.Foe()
	if foe == nil {
		bout.Foe, bout.Stage = 0, sim.Stalking
		return
	}
	if bout.Stage == sim.Stalking && c.Now() >= bout.Ready {
		t.begin(c, foe)
	}
	if bout.Stage == sim.Winding {
		t.attacks[bout.Attack].wind(c, foe)
	}
	if bout.Stage != sim.Attacking {
		return
	}
	if pause := t.attacks[bout.Attack].step(c, foe, c.Now()-bout.Since); pause != underway {
		bout.Stage, bout.Ready = sim.Stalking, c.Now()+pause
		bout.Made++
	}
}

func (t tactics) begin(c sim.Creature, foe *sim.Entity) {
	for i := range t.attacks {
		if t.attacks[i].begins(c, foe) {
			bout := c.Bout()
			bout.Stage, bout.Since, bout.Attack = sim.Winding, c.Now(), i
			return
		}
	}
}

func (a *attack) wind(c sim.Creature, foe *sim.Entity) {
	const moment = 2 // just past the next tick
	c.Halt(moment)
	c.Face(foe.Body.Pos)
	switch bout := c.Bout(); {
	case a.escaped != nil && a.escaped(c, foe):
		bout.Stage = sim.Stalking
	case c.Now() >= bout.Since+a.windUp:
		bout.Stage, bout.Since = sim.Attacking, c.Now()
	}
}

// closeIn is the usual way to stalk.
func closeIn(c sim.Creature, foe *sim.Entity) { c.Chase(foe, stalkTicks) }

// reaching returns a test of whether a foe is within a distance, with nothing between.
func reaching(distance protocol.Length) func(sim.Creature, *sim.Entity) bool {
	return func(c sim.Creature, foe *sim.Entity) bool { return c.Reaches(foe, distance) }
}

// contact is how near the bodies must be for a moving enemy to hit: about as far as it goes in a tick.
const contact = protocol.Metre / 2

// runInto hits a player that a moving enemy has met, if there is one.
func runInto(c sim.Creature, blow sim.Blow) (outcome sim.Outcome, met bool) {
	players := c.Reached(contact)
	if len(players) == 0 {
		return sim.Unfelt, false
	}
	c.Swing()
	return c.Hit(players[0], blow), true
}
