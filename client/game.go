package client

import (
	"terrace.example/terrace/game"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/runtime"
	"terrace.example/terrace/terrain"
)

// play is the player's part in the game. The client's mu guards it.
type play struct {
	mode       game.Mode
	catalogue  *game.Catalogue
	belongings protocol.Belongings
	vitals     protocol.Vitals
	journal    protocol.Journal
	form       *protocol.Form
	held       game.Slot
	dig        *dig
}

// dig is a block that the server is timing the digging of.
type dig struct {
	at          terrain.BlockPos
	block       terrain.Block
	began, ends runtime.Time
}

var unharmed = protocol.Vitals{Health: game.MaxHealth, Food: game.MaxFood, Air: game.MaxAir}

// Game is the player's part in the game, as the server last told of it.
type Game struct {
	Mode game.Mode
	// Catalogue is the world's blocks, items and recipes, its mods' included.
	Catalogue *game.Catalogue
	protocol.Belongings
	protocol.Vitals
	// Held is the hotbar slot that is in the hand.
	Held game.Slot
}

// InHand returns the item that is held. Its name is empty if there is none.
func (g *Game) InHand() game.Item {
	item, _ := g.Catalogue.Item(g.Inventory[g.Held].Item)
	return item
}

// Game returns a copy of the player's part in the game.
func (c *Client) Game() Game {
	c.mu.Lock()
	defer c.mu.Unlock()
	p := &c.play
	return Game{p.mode, p.catalogue, p.belongings, p.vitals, p.held}
}

// BlockAt returns a block if the client has it in full detail, and otherwise air.
func (c *Client) BlockAt(at terrain.BlockPos) terrain.Block {
	if block, lod, _ := c.Peek(at); lod == 0 {
		return block
	}
	return terrain.Air
}

// Stations returns those within reach, for [game.Catalogue.CanCraft].
func (c *Client) Stations() []string {
	return c.Game().Catalogue.Stations(c.Self().Predicted.Pos.Block(), c.BlockAt)
}
