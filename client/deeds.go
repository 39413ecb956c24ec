package client

import (
	"time"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/text/names"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// act sends a deed. In every method that calls it, done is as for [Client.Edit].
func (c *Client) act(act protocol.Act, done func(error)) {
	c.request(act.Item, func(id protocol.RequestID) protocol.Message {
		act.ID, act.Item = id, names.Printable(act.Item)
		if act.Deed == protocol.UseItem || act.Deed == protocol.Operate {
			c.guessFarming(&act)
		}
		return &act
	}, done)
}

// Select puts a hotbar slot in the hand. Here and below, done is as for [Client.Edit].
func (c *Client) Select(slot game.Slot, done func(error)) {
	c.mu.Lock()
	if slot < game.HotbarSlots {
		c.play.held = slot
	}
	c.mu.Unlock()
	c.act(protocol.Act{Deed: protocol.Select, From: slot}, done)
}

// Move takes up to count items from one slot to another, or to [game.Across]. A whole stack that is
// moved onto something else changes places with it.
func (c *Client) Move(from, to game.Slot, count int, done func(error)) {
	c.act(protocol.Act{Deed: protocol.MoveStack, From: from, To: to, Number: number(count)}, done)
}

// number keeps a value that is out of range from wrapping into it.
func number(n int) uint16 { return uint16(min(uint(n), 1<<16-1)) }

// Throw drops up to count items from a slot on the ground ahead.
func (c *Client) Throw(from game.Slot, count int, done func(error)) {
	c.act(protocol.Act{Deed: protocol.Throw, From: from, Number: number(count)}, done)
}

// Craft makes a recipe once, given its place in [game.Catalogue.Recipes].
func (c *Client) Craft(recipe int, done func(error)) {
	c.act(protocol.Act{Deed: protocol.Craft, Number: number(recipe)}, done)
}

// Eat eats one of what is in the hand.
func (c *Client) Eat(done func(error)) { c.act(protocol.Act{Deed: protocol.Eat}, done) }

// Operate works a door, a switch or a bed, or opens a chest or a furnace. A chest stays open until
// [Client.CloseChest], or until it is gone or out of reach.
func (c *Client) Operate(at terrain.BlockPos, done func(error)) {
	c.act(protocol.Act{Deed: protocol.Operate, At: at}, done)
}

// CloseChest ends [Client.Operate].
func (c *Client) CloseChest(done func(error)) { c.act(protocol.Act{Deed: protocol.CloseChest}, done) }

// Strike hits a creature with what is in the hand. It tags the mob, and a player unless they may be fought.
func (c *Client) Strike(target protocol.EntityID, done func(error)) {
	c.act(protocol.Act{Deed: protocol.Strike, Target: target}, done)
}

// UseItem uses the item in the hand at a place, which is the one that its [game.Item.Aims] describes. It tills, sows,
// fills or empties a bucket, or launches a boat. Food that has no use there is eaten. Tilling and sowing show at once,
// as for [Client.Edit].
func (c *Client) UseItem(at terrain.BlockPos, done func(error)) {
	c.act(protocol.Act{Deed: protocol.UseItem, At: at}, done)
}

// Tend feeds, shears or milks an animal with what is in the hand, or boards a boat. Food that the creature does not
// want is eaten.
func (c *Client) Tend(target protocol.EntityID, done func(error)) {
	c.act(protocol.Act{Deed: protocol.Tend, Target: target}, done)
}

// Shoot looses an arrow from the bow in the hand, which has been drawn for some time. The draw counts only from the
// last shot, and is full at [game.DrawTicks].
func (c *Client) Shoot(look protocol.Look, drawn time.Duration, done func(error)) {
	ticks := number(int(max(drawn, 0) / protocol.TickPeriod))
	c.act(protocol.Act{Deed: protocol.Shoot, Look: look, Number: ticks}, done)
}

// Wake gets a player who is asleep out of bed. So does any step that they take.
func (c *Client) Wake(done func(error)) { c.act(protocol.Act{Deed: protocol.Wake}, done) }

// Respawn brings a dead player back, at their bed or else at the world's spawn.
func (c *Client) Respawn(done func(error)) { c.act(protocol.Act{Deed: protocol.Respawn}, done) }

// Conjure puts an item in a slot, in creative mode. No name empties the slot.
func (c *Client) Conjure(slot game.Slot, item string, done func(error)) {
	c.act(protocol.Act{Deed: protocol.Conjure, To: slot, Item: item}, done)
}

// Undo takes back the player's latest edit. In survival only a fill, a paste or the like counts. Blocks that have
// changed since are left alone.
func (c *Client) Undo(done func(error)) { c.act(protocol.Act{Deed: protocol.Undo}, done) }

// Redo takes back an [Client.Undo].
func (c *Client) Redo(done func(error)) { c.act(protocol.Act{Deed: protocol.Redo}, done) }

// GrowTree grows one whose trunk starts at a place, in creative mode.
func (c *Client) GrowTree(at terrain.BlockPos, done func(error)) {
	c.act(protocol.Act{Deed: protocol.GrowTree, At: at}, done)
}

// Sphere fills the empty part of a sphere with a block, or digs it all out with "air", in creative
// mode. The radius is from 1 to [game.MaxSphere].
func (c *Client) Sphere(centre terrain.BlockPos, radius int, block string, done func(error)) {
	c.act(protocol.Act{Deed: protocol.Sphere, At: centre, Number: number(radius), Item: block}, done)
}
