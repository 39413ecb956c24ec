package sim

import (
	"cmp"
	"errors"
	"fmt"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/text/words"
	"terrace.example/terrace/internal/world/mods"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// ItemBehaviour is what an item does. Every field is optional. An item takes one by naming it in its row of game's
// table.
type ItemBehaviour struct {
	// Use runs for a player's right click at a place that is loaded and within reach. To refuse, it returns an error
	// before it changes anything. If that is [ErrNoUse] and the item is food, it is eaten.
	Use func(tx *Tx, at terrain.BlockPos) error
	// UseInAir is the same for a right click at nothing.
	UseInAir func(tx *Tx) error
	// MayEat returns why a player may not eat it, or nil.
	MayEat func(by *Entity) error
	// Eaten runs once it has been eaten. A player can eat such a thing even when they are full.
	Eaten func(tx *Tx)
}

// ErrNoUse means that what a player holds does nothing there. Wrap it with [NoUse] to say where it would.
var ErrNoUse = errors.New("that does nothing here")

// NoUse is [ErrNoUse] in other words.
type NoUse string

func (n NoUse) Error() string { return string(n) }

// Unwrap returns [ErrNoUse].
func (NoUse) Unwrap() error { return ErrNoUse }

// checkedItems returns its argument. A row that names a behaviour which it lacks is a programmer's mistake.
func checkedItems(byName map[string]*ItemBehaviour) map[string]*ItemBehaviour {
	for _, item := range game.BuiltIn().Items() {
		if item.Behaviour != "" && byName[item.Behaviour] == nil {
			panic(fmt.Sprintf("the item %s has the behaviour %q, which no file defines", item.Name, item.Behaviour))
		}
	}
	return byName
}

// ItemID returns the ID of a built-in item, which stacks hold. A wrong name is a programmer's mistake.
func ItemID(name string) string {
	item, err := game.BuiltIn().ItemNamed(name)
	if err != nil {
		panic(err)
	}
	return item.Name
}

// InHand returns the ID of what a player holds, which is empty for nothing.
func (e *Entity) InHand() string { return e.Player.inHand() }

// handled returns the item in a player's hand, and what it does.
func (w *World) handled(e *Entity) (game.Item, ItemBehaviour) {
	item, _ := w.catalogue.Item(e.Player.inHand())
	if hooks := w.mods.HooksOf(item.Name); hooks != nil && item.Block == terrain.Air {
		return item, itemBehaviourOf(hooks)
	}
	if behaviour := w.items[item.Behaviour]; behaviour != nil {
		return item, *behaviour
	}
	return item, ItemBehaviour{}
}

func (w *World) useItem(e *Entity, c Act) string {
	if c.Number == protocol.InTheAir {
		return w.inTurn(e, c, w.useInAir)
	}
	return w.inTurn(e, c, w.useOnBlock)
}

func (w *World) useInAir(e *Entity, c Act) string {
	item, behaviour := w.handled(e)
	switch {
	case item.Name == "":
		return "there is nothing in your hand"
	case behaviour.UseInAir == nil:
		return w.eatOrRefuse(e, c, NoUse(words.One(item.Name)+" cannot be used in the air"))
	case w.halted(e) != "":
		return w.halted(e)
	}
	tx := w.begin(e, c.ID)
	if err := behaviour.UseInAir(tx); err != nil {
		return tx.refuse(err)
	}
	tx.finishEdit()
	return ""
}

func (w *World) useOnBlock(e *Entity, c Act) string {
	item, behaviour := w.handled(e)
	reason := cmp.Or(w.halted(e), w.unreachable(e, c.At))
	switch {
	case item.Name == "":
		return "there is nothing in your hand"
	case behaviour.Use == nil:
		return w.eatOrRefuse(e, c, NoUse(words.One(item.Name)+" cannot be used on a block"))
	case reason != "":
		return w.eatOrRefuse(e, c, NoUse(reason))
	}
	news := w.blockNews(mods.Use, e, c.At)
	if reason := w.mods.Before(news); reason != "" {
		return w.eatOrRefuse(e, c, NoUse(reason))
	}
	tx := w.beginEdit(e, c.ID)
	tx.origin = c.At
	if err := behaviour.Use(tx, c.At); err != nil {
		tx.refuse(err)
		return w.eatOrRefuse(e, c, err)
	}
	if len(tx.record.Changes) == 0 {
		tx.edit = nil // there is nothing to undo
	}
	tx.finishEdit()
	w.mods.After(news)
	return ""
}

// eatOrRefuse ends a deed that has failed. If it found no use for some food, that is eaten.
func (w *World) eatOrRefuse(e *Entity, c Act, failure error) string {
	if item, _ := w.handled(e); errors.Is(failure, ErrNoUse) && item.Food > 0 && e.Player.survival() {
		return w.eat(e, c)
	}
	return failure.Error()
}

func (w *World) eat(e *Entity, c Act) string {
	p := e.Player
	item, behaviour := w.handled(e)
	switch {
	case item.Food == 0:
		return "there is no food in your hand"
	case p.kit.Food == game.MaxFood && behaviour.Eaten == nil:
		return "you are not hungry"
	case behaviour.MayEat != nil:
		if err := behaviour.MayEat(e); err != nil {
			return err.Error()
		}
	}
	tx, before := w.begin(e, c.ID), p.kit
	tx.inventory(e)[p.held].Split(1)
	p.kit.Food, p.hunger = min(before.Food+item.Food, game.MaxFood), 0
	if behaviour.Eaten != nil {
		behaviour.Eaten(tx)
	}
	tx.onUndo(func() {
		p.kit.Food, p.kit.Health = min(before.Food, p.kit.Food), min(before.Health, p.kit.Health)
		w.emit(Event{Kind: VitalsChanged, Entity: e})
	})
	tx.saveVitals(e)
	tx.Achieve(e, "eat "+item.Name)
	tx.finish()
	return ""
}

// The methods below are for a hook that answers a player.

// Player returns the one whose request the record answers, or nil.
func (tx *Tx) Player() *Entity { return tx.record.By }

// Catalogue returns the world's.
func (tx *Tx) Catalogue() *game.Catalogue { return tx.w.catalogue }

// Heal gives the player some health.
func (tx *Tx) Heal(points uint8) {
	kit := &tx.record.By.Player.kit
	kit.Health = min(kit.Health+points, game.MaxHealth)
	tx.saveVitals(tx.record.By)
}

// Edit changes a block as the player would by hand, or returns why they may not.
func (tx *Tx) Edit(at terrain.BlockPos, block terrain.Block) error {
	if err := tx.CheckEdit(at, block); err != nil {
		return err
	}
	tx.news = append(tx.news, tx.newsOf(at, block))
	tx.Set(at, block)
	tx.placed(at)
	return nil
}

// CheckEdit returns why the player may not put a block at a place by hand, or nil. Areas and mods have their say.
func (tx *Tx) CheckEdit(at terrain.BlockPos, block terrain.Block) error {
	w, by := tx.w, tx.record.By
	if reason := w.untouchable(by, at); reason != "" {
		return errors.New(reason)
	}
	if w.buries(at, block) && !tx.Block(at).Solid() {
		return errors.New("that would be inside a player")
	}
	if reason := w.mods.Before(w.questions(by, tx.newsOf(at, block), []Placement{{at, block}})...); reason != "" {
		return errors.New(reason)
	}
	return nil
}

// newsOf returns what mods hear of an edit that the player is about to make.
func (tx *Tx) newsOf(at terrain.BlockPos, block terrain.Block) mods.Happening {
	if block == terrain.Air {
		return mods.Happening{Kind: mods.Dig, Name: tx.record.By.Name, At: at, Block: tx.Block(at)}
	}
	return mods.Happening{Kind: mods.Place, Name: tx.record.By.Name, At: at, Block: block}
}

// Spend takes one of what the player holds, in survival.
func (tx *Tx) Spend() {
	if by := tx.record.By; tx.survival() {
		tx.inventory(by)[by.Player.held].Split(1)
	}
}

// Give puts one of an item in the player's hand if that is empty, and otherwise wherever it fits or at their feet.
// In creative mode it does nothing.
func (tx *Tx) Give(item string) {
	if by := tx.record.By; tx.survival() {
		stack := game.Stack{Item: item, Count: 1}
		tx.w.catalogue.Merge(&tx.inventory(by)[by.Player.held], &stack)
		tx.give(by, stack)
	}
}

// Trade spends what the player holds on the block that they have changed at a place, and gives them an item for it
// unless that is empty. A rollback of the change takes back both.
func (tx *Tx) Trade(at terrain.BlockPos, item string) {
	if !tx.survival() {
		return
	}
	tx.took(at, tx.record.By.InHand(), -1)
	tx.Spend()
	if item != "" {
		tx.took(at, item, 1)
		tx.Give(item)
	}
}

// Wear spends one use of what the player holds, in survival.
func (tx *Tx) Wear() { tx.wearOut(tx.record.By, tx.record.By.Player.held) }

// Drop leaves some of an item on the ground.
func (tx *Tx) Drop(at protocol.Vec, item string, count uint8) {
	tx.spill(at, []game.Stack{{Item: item, Count: count}})
}

// wear spends one use of the tool in a player's hand, for a dig or a blow. What is not made for those is spared.
func (tx *Tx) wear(e *Entity) {
	if item, _ := tx.w.catalogue.Item(e.Player.inHand()); item.Tool != game.NoTool && item.Tier != game.Hand {
		tx.wearOut(e, e.Player.held)
	}
}

// wearOut spends one use of what is in a slot of a player's inventory or outfit, in survival.
func (tx *Tx) wearOut(e *Entity, slot game.Slot) {
	item, _ := tx.w.catalogue.Item(e.Player.kit.in(slot).Item)
	if item.Uses() == 0 || !e.Player.survival() {
		return
	}
	stack := tx.possessions(e).in(slot)
	stack.Wear++
	if int(stack.Wear) < item.Uses() {
		return
	}
	*stack = game.Stack{}
	verb := " has"
	if words.IsPlural(item.Name) {
		verb = " have"
	}
	tx.w.tell(e, "your "+words.Name(item.Name)+verb+" worn out")
}

// in returns a slot of the inventory or the outfit.
func (p *possessions) in(slot game.Slot) *game.Stack {
	if slot >= game.HeadSlot {
		return &p.Outfit[slot-game.HeadSlot]
	}
	return &p.Inventory[slot]
}
