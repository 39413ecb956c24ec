package sim

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/world/contents"
	"terrace.example/terrace/internal/world/poses"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// holdings counts the items that a disk has, wherever they are. What is made counts as what it was made of.
func (d *disk) holdings() map[string]int {
	total := map[string]int{}
	for key, value := range d.data {
		var saved savedKit
		switch strings.Split(key, "/")[0] {
		case "player":
			_ = json.Unmarshal(value, &saved)
		case "chest":
			_ = json.Unmarshal(value, &saved.Slots)
		case "drop":
			var pile savedDrop
			_ = json.Unmarshal(value, &pile)
			total[pile.Item] += pile.Count
		case "creature":
			total[ItemID("boat")]++
		}
		for _, s := range slices.Concat(saved.Slots, saved.Outfit, []contents.Slot{{Stack: saved.Vehicle}}) {
			total[s.Item] += int(s.Count)
		}
	}
	for _, block := range d.blocks {
		if pose := block.Info().Pose; !pose.Head && block.Shape() != terrain.ShapeLiquid {
			total[block.Item()] += poses.Amount(block)
		}
	}
	total["planks_slab"] += 2 * (total["planks"] + 4*total["log"])
	total["iron_ore"] += total["iron_ingot"]
	total["stick"] += total["iron_ingot"]
	for _, counted := range []string{"planks", "log", "iron_ingot", "air", ""} {
		delete(total, counted)
	}
	return total
}

// bazaar is two players who do things at random, over a disk that is slow, fails and is cut off.
type bazaar struct {
	*rig
	t       *rapid.T
	players []*Entity
	// slots and blocks are those that they choose among.
	slots  []game.Slot
	blocks []string
}

var traders = []string{"a", "b"}

func newBazaar(t *rapid.T) *bazaar {
	b := &bazaar{rig: newRig(t, survival), t: t}
	for i := range int32(9) {
		b.disk.blocks[at(-4+i%3, -1, i/3)] = water
	}
	b.gather()
	return b
}

func (b *bazaar) gather() {
	b.players = []*Entity{b.joinAs(traders[0], at(0, 0, 0)), b.joinAs(traders[1], at(0, 0, 1))}
}

func (b *bazaar) who() int { return rapid.IntRange(0, 1).Draw(b.t, "who") }

func (b *bazaar) someone() *Entity { return b.players[b.who()] }

func (b *bazaar) place() terrain.BlockPos { return at(1, 0, rapid.Int32Range(0, 1).Draw(b.t, "z")) }

func (b *bazaar) act(deed protocol.Deed) func(*rapid.T) {
	return func(t *rapid.T) {
		slot := rapid.SampledFrom(b.slots)
		act := protocol.Act{Deed: deed, At: b.place(), From: slot.Draw(t, "from"), To: slot.Draw(t, "to")}
		if deed != protocol.Craft {
			act.Number = uint16(rapid.IntRange(1, 70).Draw(t, "number"))
		}
		b.do(Act{b.someone().ID, act})
	}
}

// run fails if the disk ever has more or less of anything.
func (b *bazaar) run(own map[string]func(*rapid.T)) {
	b.ticks(1)
	b.slow = true
	want := b.disk.holdings()
	check := func(t *rapid.T) {
		if got := b.disk.holdings(); !maps.Equal(got, want) {
			t.Fatalf("the disk has %v; want %v", got, want)
		}
	}
	actions := map[string]func(*rapid.T){
		"open": b.act(protocol.Operate), "move": b.act(protocol.MoveStack), "move more": b.act(protocol.MoveStack),
		"throw": b.act(protocol.Throw), "respawn": b.act(protocol.Respawn),
		"edit": func(t *rapid.T) {
			block := rapid.SampledFrom(b.blocks).Draw(t, "block")
			b.do(Edit{By: b.someone().ID, Edit: protocol.Edit{At: b.place(), Block: block}})
		},
		"fall": func(*rapid.T) {
			b.do(Teleport{b.someone().ID, protocol.Standing(at(0, 30, 0))})
			b.ticks(60)
		},
		"return":       func(*rapid.T) { b.do(Teleport{b.someone().ID, protocol.Standing(at(0, 0, 0))}) },
		"wait":         func(t *rapid.T) { b.ticks(rapid.IntRange(1, 120).Draw(t, "ticks")) },
		"read":         func(*rapid.T) { b.catchUp() },
		"save":         func(t *rapid.T) { b.save(rapid.IntRange(0, len(b.unsaved)).Draw(t, "records")) },
		"fail to save": func(*rapid.T) { b.failToSave() },
		"reconnect": func(*rapid.T) {
			i := b.who()
			b.do(Remove{b.players[i].ID})
			b.save(len(b.unsaved))
			b.players[i] = b.joinAs(traders[i], at(0, 0, 0))
		},
		"crash": func(*rapid.T) {
			b.rig = open(b.t, survival, b.disk)
			b.slow = true
			b.gather()
		},
		"": check,
	}
	maps.Copy(actions, own)
	b.t.Repeat(actions)

	for _, p := range b.players {
		b.do(Remove{p.ID})
	}
	b.slow = false
	b.ticks(3 * loanTicks)
	check(b.t)
	if again := open(b.t, survival, b.disk); b.CellsLoaded() != 0 || b.drops != again.drops {
		b.t.Fatalf("%d cells are still held; there are %d drops, and %d on disk", b.CellsLoaded(), b.drops, again.drops)
	}
}

func TestNothingIsDuplicatedOrLost(t *testing.T) {
	shapes := []string{"planks_slab", "candle:2", "fence", "red_bed:south", "button:wall", "plate"}
	rapid.Check(t, func(t *rapid.T) {
		b := newBazaar(t)
		b.slots = []game.Slot{0, 1, 2, 3, 4, 36, 37, game.Across}
		b.blocks = append([]string{"air", "air", "air", "air", "chest", "wool"}, shapes...)
		for _, p := range b.players {
			b.grant(p, "log", 70)
			b.grant(p, "chest", 2)
			b.grant(p, "wool", 9)
			for _, shape := range shapes {
				b.give(p, shape, 5)
			}
		}
		b.set(1, 0, 0, "chest")
		b.run(map[string]func(*rapid.T){"craft": b.act(protocol.Craft)})
	})
}

func TestNothingIsDuplicatedOrLostByFurnacesArmourBoatsOrGraves(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		b := newBazaar(t)
		b.slots = []game.Slot{0, 1, 2, 3, 4, 36, fuelSlot, productSlot, game.HeadSlot, game.BackSlot, game.Across}
		b.blocks = []string{"furnace", "furnace:on"}
		for _, p := range b.players {
			b.grant(p, "iron_ore", 9)
			b.grant(p, "stick", 9)
			for _, item := range []string{"iron_helmet", "glider", "boat", "boat", "furnace", "star_pickaxe"} {
				b.grant(p, item, 1)
			}
		}
		b.set(1, 0, 0, "furnace")
		// with does a deed with the first of an item, if the player carries one.
		with := func(p *Entity, item string, act protocol.Act) {
			holds := func(s game.Stack) bool { return s.Item == ItemID(item) }
			slot := slices.IndexFunc(p.Player.kit.Inventory[:], holds)
			if slot < 0 {
				return
			}
			act.From, act.To, act.Number = game.Slot(slot), game.Across, game.MaxStack
			if act.Deed != protocol.MoveStack {
				b.shift(p, act.From, p.Player.held)
			}
			b.do(Act{p.ID, act})
		}
		atBoat := func(deed protocol.Deed) func(*rapid.T) {
			return func(*rapid.T) {
				if i := slices.IndexFunc(b.entities, func(e *Entity) bool { return e.kept != nil }); i >= 0 {
					b.do(Act{b.someone().ID, protocol.Act{Deed: deed, Target: b.entities[i].ID}})
				}
			}
		}
		b.run(map[string]func(*rapid.T){
			"load": func(*rapid.T) {
				p := b.someone()
				b.operateAt(p, b.place())
				with(p, "iron_ore", protocol.Act{Deed: protocol.MoveStack})
				with(p, "stick", protocol.Act{Deed: protocol.MoveStack})
			},
			"take the furnace": func(*rapid.T) {
				p := b.someone()
				with(p, "star_pickaxe", protocol.Act{Deed: protocol.CloseChest})
				if place := b.place(); p.InHand() == ItemID("star_pickaxe") {
					b.do(Edit{By: p.ID, Edit: protocol.Edit{At: place, Block: "air"}})
				}
				b.ticks(6)
			},
			"put on": func(*rapid.T) { with(b.someone(), "iron_helmet", protocol.Act{Deed: protocol.MoveStack}) },
			"launch": func(*rapid.T) {
				with(b.someone(), "boat", protocol.Act{Deed: protocol.UseItem, At: at(-3, -1, 1)})
			},
			"board": atBoat(protocol.Tend), "break": atBoat(protocol.Strike),
			"leave": func(*rapid.T) { b.walk(b.someone(), 2, protocol.Controls{Buttons: protocol.Sneak}) },
			"die":   func(*rapid.T) { b.do(injury{b.someone(), game.MaxHealth}) },
		})
	})
}
