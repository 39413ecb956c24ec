package sim

import (
	"encoding/json"
	"slices"

	"github.com/zeebo/xxh3"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/text/names"
	"terrace.example/terrace/internal/world/contents"
	"terrace.example/terrace/protocol"
)

// kit is what is saved of a player, besides their place.
type kit struct {
	possessions
	Health, Food uint8
}

// possessions is all the things that a player has.
type possessions struct {
	Inventory game.Inventory
	Outfit    game.Outfit
	// Vehicle is the item of the boat that they sit in.
	Vehicle game.Stack
}

// MaxPossessions is the most stacks that a player can have: all that they carry and wear, and their boat.
const MaxPossessions = game.InventorySlots + game.OutfitSlots + 1

func (p *possessions) all() []game.Stack {
	slots := slices.Concat(p.Inventory[:], p.Outfit[:], []game.Stack{p.Vehicle})
	return slices.DeleteFunc(slots, func(s game.Stack) bool { return s.Count == 0 })
}

// takeAll empties them.
func (p *possessions) takeAll() []game.Stack {
	all := p.all()
	*p = possessions{}
	return all
}

// KitKey is the key of the [Datum] that holds a player's inventory, health and food.
func KitKey(name string) string { return "player/" + names.Account(name) }

// savedKit is a kit as worlds store it.
type savedKit struct {
	Slots   []contents.Slot `json:"slots"`
	Outfit  []contents.Slot `json:"outfit,omitempty"`
	Vehicle game.Stack      `json:"vehicle,omitzero"`
	Health  uint8           `json:"health"`
	Food    uint8           `json:"food"`
	// Condition is kept from when they leave until the kit next changes.
	Condition condition `json:"condition,omitzero"`
}

func (k *kit) saved() savedKit {
	return savedKit{
		Slots: contents.PackSlots(k.Inventory[:]), Outfit: contents.PackSlots(k.Outfit[:]), Vehicle: k.Vehicle,
		Health: k.Health, Food: k.Food,
	}
}

// firstHotbar is what a newcomer to a creative world holds.
var firstHotbar = [game.HotbarSlots]string{"stone", "dirt", "planks", "brick", "glass", "lamp", "log", "leaves", "slab"}

// readKit returns a saved kit, or with none, a newcomer's.
func readKit(value []byte, mode game.Mode) (savedKit, kit, error) {
	var saved savedKit
	k := kit{Health: game.MaxHealth, Food: game.MaxFood}
	if value == nil {
		for i := 0; i < len(firstHotbar) && mode == game.Creative; i++ {
			k.Inventory[i] = game.Stack{Item: firstHotbar[i], Count: 1}
		}
		return saved, k, nil
	}
	if err := json.Unmarshal(value, &saved); err != nil {
		return saved, k, err
	}
	if mode == game.Survival {
		k.Health, k.Food = saved.Health, saved.Food
	}
	k.Vehicle = saved.Vehicle
	if err := contents.UnpackSlots(saved.Outfit, k.Outfit[:]); err != nil {
		return saved, k, err
	}
	return saved, k, contents.UnpackSlots(saved.Slots, k.Inventory[:])
}

// ReadPossessions returns all the things in the value under a [KitKey].
func ReadPossessions(value []byte) ([]game.Stack, error) {
	_, k, err := readKit(value, game.Survival)
	return k.all(), err
}

// equip tells a player that their kit has changed, and returns it in its saved form.
func (w *World) equip(e *Entity) []byte {
	p := e.Player
	value := mustJSON(p.kit.saved())
	p.digest = xxh3.Hash(value)
	e.shows = protocol.Showing(w.catalogue.ItemNumber(p.inHand()))
	p.attire = w.attireOf(&p.kit.Outfit)
	p.fresh = false
	w.emit(Event{Kind: BelongingsChanged, Entity: e})
	return value
}

func (p *Player) inHand() string { return p.kit.Inventory[p.held].Item }

// Possessions returns all the things that a player has.
func (p *Player) Possessions() []game.Stack { return p.kit.all() }

// Belongings returns what a player carries and wears, and the chest that they have open.
func (w *World) Belongings(e *Entity) protocol.Belongings {
	p := e.Player
	b := protocol.Belongings{Inventory: p.kit.Inventory, Outfit: p.kit.Outfit}
	if p.chest == nil {
		return b
	}
	b.ChestOpen = true
	b.ChestAt = p.chest.at
	b.Chest = p.openChest()
	block, _ := w.block(b.ChestAt)
	b.ChestSize = uint8(w.behaviours.slotCount(block))
	b.ChestOffer = w.upkeep.lent[e.ID].offer
	if t := w.schedule.Find(b.ChestAt); t != nil {
		b.FiredAt = w.tick + max(t.Due, w.age+1) - w.age
	}
	return b
}

// give adds a stack to a player's inventory, and leaves at their feet what does not fit.
func (tx *Tx) give(e *Entity, stack game.Stack) {
	tx.spill(e.Body.Pos, []game.Stack{tx.w.catalogue.Add(tx.inventory(e)[:], stack)})
}

// giveOrPutOn is give, but what can be worn goes to its slot if that is empty and the inventory is full.
func (tx *Tx) giveOrPutOn(e *Entity, stack game.Stack) {
	has := tx.possessions(e)
	stack = tx.w.catalogue.Add(has.Inventory[:], stack)
	if item, _ := tx.w.catalogue.Item(stack.Item); item.Worn != 0 {
		tx.w.catalogue.Merge(&has.Outfit[item.Worn-game.HeadSlot], &stack)
	}
	tx.give(e, stack)
}

// transfer gives a player a number of an item or, if that is negative, takes it away.
func (tx *Tx) transfer(e *Entity, name string, count int) {
	if count < 0 {
		game.Take(tx.inventory(e)[:], name, -count)
	}
	for item, _ := tx.w.catalogue.Item(name); count > 0; count -= item.StackLimit() {
		tx.give(e, game.Stack{Item: name, Count: uint8(min(count, item.StackLimit()))})
	}
}

// Give is the console's gift to a player.
type Give struct {
	ID    protocol.EntityID
	Item  string
	Count int
}

func (c Give) apply(w *World) {
	if e := w.player(c.ID); e != nil {
		tx := w.begin(nil, 0)
		tx.transfer(e, c.Item, c.Count)
		tx.finish()
	}
}

// Pack takes all that a player has, and in the same record saves it for a journey.
type Pack struct {
	ID protocol.EntityID
	// Key is that of the [Datum], whose value is the JSON of the stacks.
	Key string
}

func (c Pack) apply(w *World) {
	e := w.player(c.ID)
	if e == nil {
		return
	}
	tx := w.begin(nil, 0)
	tx.save(c.Key, mustJSON(tx.possessions(e).takeAll()))
	tx.finish()
}

// Unpack gives a player the stacks from a journey, and in the same record deletes their [Datum].
type Unpack struct {
	ID     protocol.EntityID
	Key    string
	Stacks []game.Stack
}

func (c Unpack) apply(w *World) {
	e := w.player(c.ID)
	if e == nil {
		return
	}
	tx := w.begin(nil, 0)
	if e.Player.fresh { // what a newcomer is given stands in for things of their own
		*tx.inventory(e) = game.Inventory{}
	}
	for _, stack := range c.Stacks {
		tx.giveOrPutOn(e, stack)
	}
	tx.save(c.Key, nil)
	tx.finish()
}
