package hud

import (
	"cmp"
	"fmt"
	"sync"
	"time"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/app/prefs"
	"terrace.example/terrace/internal/text/words"
	"terrace.example/terrace/internal/view/display"
	"terrace.example/terrace/protocol"
)

const (
	// hintTime is how long a newcomer is shown the keys.
	hintTime = 15 * time.Second
	// coachTime is how long a hint stays after an item has come to hand, or a ride has begun.
	coachTime = 8 * time.Second
	// coachedLandings is how many glides have a warning in words before a crash.
	coachedLandings = 3
)

// coaching is what the hints for items and rides go by. Each hint stops once the player has done what it says.
type coaching struct {
	// inHand has been there since the time taken.
	inHand string
	taken  time.Time
	// ride began at the time mounted, and at the place setOff.
	ride    protocol.Ride
	mounted time.Time
	setOff  [3]float64
	// ended counts the rides of each kind that are over.
	ended [protocol.InBoat + 1]int
	// known has a key for each kind of item that has been used with success.
	known sync.Map
}

func kindOf(item game.Item) string { return cmp.Or(item.Behaviour, item.Name) }

// coach notes a change of item or of ride.
func (p *play) coach() {
	if name := p.state.InHand().Name; name != p.inHand {
		p.inHand, p.taken = name, p.deck.Now()
	}
	if ride := min(p.client.Self().Predicted.Ride, protocol.InBoat); ride != p.ride {
		p.ended[p.ride]++
		p.ride, p.mounted = ride, p.deck.Now()
		p.setOff = p.client.Self().Pos
	}
}

// learn notes that the player knows how to use an item. Any goroutine may call it.
func (p *play) learn(item game.Item) { p.known.Store(kindOf(item), true) }

// learnt returns a function for the server's answer to a use of an item.
func (p *play) learnt(item game.Item) func(error) {
	return func(err error) {
		p.refused(err)
		if err == nil {
			p.learn(item)
		}
	}
}

// hint returns what a newcomer, or the holder of a special tool, needs to be told.
func (p *play) hint(f display.Frame) string {
	key := p.deck.KeyFor
	dig, use := key(prefs.Dig), key(prefs.Use)
	switch tool := p.state.InHand().Tool; {
	case !f.Terrain:
		return "Loading the world…"
	case p.config.Unattended:
		return ""
	case p.toolHint() != "":
		return p.toolHint()
	case tool == game.SphereTool:
		return fmt.Sprintf("%s digs  ·  %s fills with %s  ·  radius %d (%s and wheel)",
			dig, use, words.Name(p.filling().Info().Name), p.radius, key(prefs.Sprint))
	case tool == game.TreeTool:
		return use + " on the ground grows a tree"
	case p.rideHint() != "":
		return p.rideHint()
	case p.usageHint() != "":
		return p.usageHint()
	case p.deck.Since(p.began) > hintTime:
		return ""
	case p.survival() && nextStep(p.journal.Guide) > 0: // they have played before, or have got the idea
		return ""
	case p.deck.HasTouch():
		return "Drag to look  ·  tap to " + either(p.tapDigs, "dig", "place") + "  ·  hold to dig"
	}
	walk := p.walkKeys()
	if p.survival() {
		return fmt.Sprintf("%s to walk  ·  hold %s on a tree for wood  ·  %s to craft", walk, dig, key(prefs.Inventory))
	}
	tools := either(p.mayFill(), "  ·  "+key(prefs.Tools)+" for tools", "")
	return fmt.Sprintf("%s to walk  ·  %s digs, %s places  ·  %s for blocks  ·  %s to fly%s",
		walk, dig, use, key(prefs.Inventory), key(prefs.Fly), tools)
}

func (p *play) walkKeys() string {
	key := p.deck.KeyFor
	return key(prefs.Forward) + " " + key(prefs.Left) + " " + key(prefs.Back) + " " + key(prefs.Right)
}

// usageHint says how to use what has just come to hand, unless the player has shown that they know.
func (p *play) usageHint() string {
	item := p.state.InHand()
	if _, known := p.known.Load(kindOf(item)); known || p.grip != loosened || p.deck.Since(p.taken) > coachTime {
		return ""
	}
	if item.Worn != 0 {
		return either(p.deck.HasTouch(), "A tap on the world", p.deck.KeyFor(prefs.Use)) + " puts it on"
	}
	return p.usage(item)
}

// rideHint says how to start, steer or leave a ride, until the player has had one of its kind.
func (p *play) rideHint() string {
	const falling = -6 * protocol.Metre / protocol.StepsPerSecond // 6 m a second
	body, fresh := p.client.Self().Predicted, p.ended[p.ride] == 0
	switch {
	case p.ride == protocol.InBoat && fresh && p.deck.Since(p.mounted) < 2*coachTime:
		return p.withControls(either(p.deck.HasTouch(), "The stick", p.walkKeys()) + " to row  ·  SNEAK to get out")
	case p.ended[protocol.OnGlider] < coachedLandings && p.nearsCrash():
		return "Look up to slow down before you land"
	case p.ride == protocol.OnGlider && fresh && p.deck.Since(p.mounted) < coachTime:
		return p.withControls("Look where you want to go  ·  down for speed  ·  SNEAK closes it")
	case p.ride != protocol.OnFoot || p.ended[protocol.OnGlider] > 0 || !p.hasGlider():
	case body.Velocity[1] < falling && body.Stance&(protocol.Flying|protocol.Swimming) == 0:
		return p.withControls("JUMP opens your glider")
	}
	return ""
}
