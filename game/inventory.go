package game

import (
	"errors"
	"slices"
)

// The sizes of what holds stacks.
const (
	// HotbarSlots is the first slots of an inventory, one of which is in the hand.
	HotbarSlots    = 9
	InventorySlots = 4 * HotbarSlots
	ChestSlots     = 3 * HotbarSlots
	OutfitSlots    = 6
)

// Stack is what one slot holds. The zero Stack is an empty slot. Items go by ID, so those of a
// mod that was removed are kept until it returns, and never become built-in ones of the same name.
type Stack struct {
	Item  string `json:"item"`
	Count uint8  `json:"count"`
	// Wear is how many of a tool's uses are spent.
	Wear uint16 `json:"wear,omitempty"`
}

// Inventory is what a player carries.
type Inventory [InventorySlots]Stack

// Chest is what a chest holds.
type Chest [ChestSlots]Stack

// Outfit is what a player wears, from [HeadSlot] on.
type Outfit [OutfitSlots]Stack

// In returns what is worn in a slot.
func (o *Outfit) In(slot Slot) Stack { return o[slot-HeadSlot] }

// Slot is a place in a player's inventory, or from [FirstChestSlot] on in the chest that they have open, or from
// [HeadSlot] on in their outfit.
type Slot uint8

// The slots of an outfit follow a chest's last. The arm takes a shield, and the back a glider.
const (
	HeadSlot Slot = InventorySlots + ChestSlots + iota
	BodySlot
	LegsSlot
	FeetSlot
	ArmSlot
	BackSlot
)

const (
	// FirstChestSlot follows the inventory's last.
	FirstChestSlot Slot = InventorySlots
	// Across is where to move a stack so that it goes wherever it fits on the other side: between the inventory
	// and an open chest, or else between the hotbar and the rest.
	Across Slot = 255
)

// ErrFull means that there is no room.
var ErrFull = errors.New("there is no room for that; make some")

// Split removes up to count from the stack, and returns them.
func (s *Stack) Split(count int) Stack {
	part := *s
	part.Count = uint8(min(count, int(s.Count)))
	s.Count -= part.Count
	if s.Count == 0 {
		*s = Stack{}
	}
	if part.Count == 0 {
		return Stack{}
	}
	return part
}

// Merge moves as much of from as fits into a slot that is empty or holds the same.
func (c *Catalogue) Merge(into, from *Stack) {
	if from.Count == 0 || into.Count > 0 && (into.Item != from.Item || into.Wear != from.Wear) {
		return
	}
	item, _ := c.Item(from.Item)
	if part := from.Split(max(item.StackLimit()-int(into.Count), 0)); part.Count > 0 {
		part.Count += into.Count
		*into = part
	}
}

// Add tops up the slots that hold the same, then fills empty ones, and returns what is left over.
func (c *Catalogue) Add(slots []Stack, s Stack) Stack {
	for _, empty := range []bool{false, true} {
		for i := range slots {
			if empty == (slots[i].Count == 0) {
				c.Merge(&slots[i], &s)
			}
		}
	}
	return s
}

// Count returns how many of an item some slots hold.
func Count(slots []Stack, item string) (n int) {
	for _, s := range slots {
		if s.Item == item {
			n += int(s.Count)
		}
	}
	return n
}

// Take removes a number of an item, from the last slots first, if there are that many.
func Take(slots []Stack, item string, count int) bool {
	if Count(slots, item) < count {
		return false
	}
	for i, s := range slices.Backward(slots) {
		if s.Item == item {
			count -= int(slots[i].Split(count).Count)
		}
	}
	return true
}
