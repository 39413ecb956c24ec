package protocol

import (
	"terrace.example/terrace/game"
	"terrace.example/terrace/terrain"
)

// Deed is what an [Act] asks for.
type Deed uint8

// Each deed is listed with the fields that it reads.
const (
	Select Deed = iota // From, a hotbar slot, is now in the hand
	StopDigging
	Operate // the door or the chest At
	CloseChest
	MoveStack // up to Number from the slot From to the slot To
	Throw     // up to Number from the slot From
	Craft     // the recipe Number, once
	Eat       // one of what is in the hand
	Strike    // Target, with what is in the hand
	Respawn
	Conjure // a stack of Item, or nothing, into the slot To; from here to Sphere, in creative mode
	Undo
	Redo
	GrowTree // with its trunk starting At
	Sphere   // of the block Item, which may be air, with the radius Number around At
	UseItem  // the one in the hand, At the place that it aims at, unless Number is [InTheAir]
	Tend     // the creature or the boat Target, with what is in the hand
	Shoot    // along Look, with the bow in the hand drawn for Number ticks
	Wake
	Pin   // the place At on the map, under the name Item
	Unpin // the place that has the name Item
	Deeds
)

func (d Deed) String() string {
	if d >= Deeds {
		return "unknown"
	}
	return [Deeds]string{
		"select", "stop digging", "operate", "close chest", "move stack", "throw", "craft", "eat", "strike",
		"respawn", "conjure", "undo", "redo", "grow tree", "sphere",
		"use item", "tend", "shoot", "wake", "pin", "unpin",
	}[d]
}

// InTheAir is the Number of a [UseItem] that aims at nothing.
const InTheAir = 1

// StoppedDigging is the refusal of a dig that its player gave up.
const StoppedDigging = "you stopped digging"

// Act asks for anything in the game but a step or an [Edit]. It is answered once what it changed is on disk.
type Act struct {
	ID       RequestID
	Deed     Deed
	At       terrain.BlockPos
	Target   EntityID
	From, To game.Slot
	Number   uint16
	Item     string
	Look     Look
}

func (m *Act) fields(c *codec) {
	unsigned(c, "id", &m.ID)
	fixed(c, "deed", &m.Deed)
	blockPos(c, &m.At)
	unsigned(c, "target", &m.Target)
	fixed(c, "from", &m.From)
	fixed(c, "to", &m.To)
	unsigned(c, "number", &m.Number)
	c.text("item", &m.Item)
	m.Look.fields(c)
}

// Belongings is what a player carries and wears, and the chest that they have open. It is sent on joining and
// whenever either changes.
type Belongings struct {
	Inventory game.Inventory
	ChestOpen bool
	ChestAt   terrain.BlockPos
	Chest     game.Chest
	Outfit    game.Outfit
	// FiredAt is the tick at which the open furnace's firing ends, or zero if it is cold.
	FiredAt Tick
	// ChestSize is how many slots the open chest has.
	ChestSize uint8
	// ChestOffer is not zero if a mod has opened the chest, and wants its screen shown. It is new each time.
	ChestOffer uint32
}

func (m *Belongings) fields(c *codec) {
	slots(c, "inventory", m.Inventory[:])
	c.flag("chest_open", &m.ChestOpen)
	blockPos(c, &m.ChestAt)
	slots(c, "chest", m.Chest[:])
	slots(c, "outfit", m.Outfit[:])
	unsigned(c, "fired_at", &m.FiredAt)
	fixed(c, "chest_size", &m.ChestSize)
	unsigned(c, "chest_offer", &m.ChestOffer)
}

// slots is a list that stops after the last slot that is not empty.
func slots(c *codec, name string, all []game.Stack) {
	used := all
	for len(used) > 0 && used[len(used)-1].Count == 0 {
		used = used[:len(used)-1]
	}
	list(c, name, &used, len(all), func(c *codec, s *game.Stack) {
		c.text("item", &s.Item)
		fixed(c, "count", &s.Count)
		unsigned(c, "wear", &s.Wear)
		if c.mode == reading && s.Count == 0 {
			*s = game.Stack{}
		}
	})
	if c.mode == reading {
		copy(all, used)
	}
}

// Vitals is how a player is. It is sent on joining and whenever it changes.
type Vitals struct {
	// Health is zero for a player who is dead.
	Health, Food, Air uint8
	// It is set while the player is "it" in a game of tag.
	It bool
	// Death says how they died, as in "drowned".
	Death string
	// Asleep is set while the player lies in a bed. Awaited is then how many more must sleep for the night to pass.
	Asleep  bool
	Awaited uint16
}

func (m *Vitals) fields(c *codec) {
	fixed(c, "health", &m.Health)
	fixed(c, "food", &m.Food)
	fixed(c, "air", &m.Air)
	c.flag("it", &m.It)
	c.text("death", &m.Death)
	c.flag("asleep", &m.Asleep)
	unsigned(c, "awaited", &m.Awaited)
}
