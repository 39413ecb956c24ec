package client

import (
	"errors"
	"time"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/world/poses"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/runtime"
	"terrace.example/terrace/terrain"
)

// ErrStoppedDigging is what a dig is told if the player turned to something else first.
var ErrStoppedDigging = errors.New(protocol.StoppedDigging)

// Dig is [Client.Edit] with air, and also keeps the time for [Client.Digging]. In survival the server
// takes as long as the block and the tool need; another dig, [Client.StopDigging] or a change of
// hand ends it with [ErrStoppedDigging].
func (c *Client) Dig(at terrain.BlockPos, done func(error)) {
	g, now := c.Game(), c.rt.Now()
	d := &dig{at: at, block: c.BlockAt(at), began: now}
	d.ends = now.Add(time.Duration(g.Catalogue.DigTicks(d.block, g.InHand().Name)) * protocol.TickPeriod)
	build := func(id protocol.RequestID) protocol.Message {
		if g.Mode == game.Survival {
			c.play.dig = d
			c.guessWhenDug(id, d)
		} else {
			c.guess(id, at, terrain.Air)
		}
		return &protocol.Edit{ID: id, At: at, Block: terrain.Air.String()}
	}
	c.request("", build, func(err error) {
		c.mu.Lock()
		if c.play.dig == d {
			c.play.dig = nil
		}
		c.mu.Unlock()
		if err != nil && err.Error() == protocol.StoppedDigging {
			err = ErrStoppedDigging
		}
		if done != nil {
			done(err)
		}
	})
}

// guessWhenDug shows a block as gone when its time is up, unless the dig has ended by then.
func (c *Client) guessWhenDug(request protocol.RequestID, d *dig) {
	c.rt.Submit(runtime.Task{
		Name: "finish a dig", Tier: tierInput, Lane: c.lane, NotBefore: d.ends, Deadline: d.ends.Add(dueInput),
		Run: func(*runtime.Turn) {
			c.mu.Lock()
			defer c.mu.Unlock()
			if _, unanswered := c.requests[request]; unanswered && c.play.dig == d {
				c.advance(c.rt.Now())
				c.guess(request, d.at, terrain.Air)
			}
		},
	})
}

// StopDigging gives up a dig that is under way, if one is.
func (c *Client) StopDigging() {
	c.mu.Lock()
	digging := c.play.dig != nil
	c.play.dig = nil
	c.mu.Unlock()
	if digging {
		c.act(protocol.Act{Deed: protocol.StopDigging}, nil)
	}
}

// Digging returns the block that is being dug in survival, and how far that has got, from 0 to 1.
func (c *Client) Digging() (at terrain.BlockPos, progress float64, ok bool) {
	c.mu.Lock()
	d := c.play.dig
	c.mu.Unlock()
	if d == nil || !poses.Same(c.BlockAt(d.at), d.block) {
		return at, 0, false
	}
	return d.at, min(float64(c.rt.Now().Sub(d.began))/float64(d.ends.Sub(d.began)), 1), true
}

// Use does what the second mouse button does, at a block or, with no aim, at nothing. It works a
// door or a chest unless the player is sneaking; otherwise it uses, wears, eats or places the hand's item, as
// that suits. It reports whether there was anything to do; if not, done is not called.
func (c *Client) Use(aim *game.Aim, done func(error)) bool {
	g, self := c.Game(), c.Self()
	item := g.InHand()
	sneaksWithItem := self.Predicted.Stance&protocol.Sneaking != 0 && item.Name != ""
	switch {
	case aim != nil && game.Operable(c.BlockAt(aim.At)) && !sneaksWithItem:
		c.Operate(aim.At, done)
	case aim != nil && item.Aims == game.AimsAtPlace:
		c.UseItem(c.placeFor(aim), done)
	case aim != nil && item.Aims != game.AimsNowhere:
		c.UseItem(aim.At, done)
	case item.Behaviour == modsOwn && (item.Food == 0 || g.Mode != game.Survival):
		c.UseInAir(done)
	case item.Worn != 0:
		c.Move(g.Held, item.Worn, 1, done)
	case item.Food > 0 && g.Mode == game.Survival:
		c.Eat(done)
	case aim != nil && item.Tool == game.TreeTool:
		c.GrowTree(c.placeFor(aim), done)
	case aim != nil && item.Block != terrain.Air:
		at, block := c.placing(item.Block, *aim, self.Look.Yaw.Degrees())
		c.Edit(at, block.ID(), done)
	default:
		return false
	}
	return true
}

// modsOwn is the behaviour of an item whose use is a mod's.
const modsOwn = "mod"

// UseInAir uses the item in the hand on nothing, as only a mod's can be. Food that has no such use is eaten. Done is as
// for [Client.Edit].
func (c *Client) UseInAir(done func(error)) {
	c.request("", func(id protocol.RequestID) protocol.Message {
		return &protocol.Act{ID: id, Deed: protocol.UseItem, Number: protocol.InTheAir}
	}, done)
}

func (c *Client) placeFor(aim *game.Aim) terrain.BlockPos {
	if game.Replaceable(c.BlockAt(aim.At)) {
		return aim.At
	}
	return aim.Before
}

// placing returns where a block in the hand goes, and in what pose.
func (c *Client) placing(block terrain.Block, aim game.Aim, yaw float64) (terrain.BlockPos, terrain.Block) {
	at, aimed := c.placeFor(&aim), c.BlockAt(aim.At)
	if at == aim.At && aimed.Shape() == terrain.ShapePlant { // the ground under it is meant
		aim.At, aim.Before = at.Offset(0, -1, 0), at
	}
	if aimed.Liquid() != terrain.Air && block.Info().Placing == terrain.PlacedAfloat {
		at = aim.At.Offset(0, 1, 0)
	}
	block = game.Orient(block, aim, yaw)
	if _, stacks := poses.Stacked(aimed, block); stacks && isOpenSide(aimed, aim) {
		at = aim.At
	}
	around := func(x, y, z int32) terrain.Block { return c.BlockAt(at.Offset(x, y, z)) }
	return at, poses.Hung(poses.Soaked(block, c.BlockAt(at)), around)
}

// isOpenSide reports whether the side that is aimed at is one where a block takes more of its kind. A slab or a layer
// does so only on the side that is inside its place.
func isOpenSide(aimed terrain.Block, aim game.Aim) bool {
	switch {
	case aimed.Shape() == terrain.ShapeFitting:
		return true
	case aimed.Info().Upper:
		return aim.Before.Y < aim.At.Y
	}
	return aim.Before.Y > aim.At.Y
}
