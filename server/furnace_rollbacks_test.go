package server_test

import (
	"testing"
	"time"

	"terrace.example/terrace/client"
	"terrace.example/terrace/game"
	"terrace.example/terrace/server"
)

const (
	furnaceFuel    = game.FirstChestSlot + game.FuelSlot
	furnaceProduct = game.FirstChestSlot + game.ProductSlot
	// oneFiring is a little longer than one takes.
	oneFiring = 5500 * time.Millisecond
)

// atFurnace runs a test in which ada and bob have one furnace open.
func atFurnace(t *testing.T, test func(r *rig, ada, bob *client.Client)) {
	simulate(t, server.Config{Mode: game.Survival, MaxMobs: -1}, func(r *rig) {
		ada, bob := r.join(client.Config{Name: "ada"}), r.join(client.Config{Name: "bob"})
		r.run("setblock 2 0 0 furnace")
		r.pass(time.Second)
		r.check(operate(ada, at(2, 0, 0)))
		r.check(operate(bob, at(2, 0, 0)))
		test(r, ada, bob)
	})
}

// loadFurnace has a player whose hands are empty put a gift in a slot.
func (r *rig) loadFurnace(c *client.Client, gift string, slot game.Slot) {
	r.Helper()
	r.run("give " + gift)
	r.check(moveStack(c, 0, slot, game.MaxStack))
}

func TestRollbackOfOneWhoLitAFurnaceMakesNoOre(t *testing.T) {
	atFurnace(t, func(r *rig, ada, bob *client.Client) {
		r.loadFurnace(ada, "ada iron_ore 8", game.Across)
		r.loadFurnace(bob, "bob coal 1", furnaceFuel)
		r.pass(oneFiring)
		r.check(moveStack(ada, furnaceProduct, game.Across, game.MaxStack))
		r.run("rollback bob 1h")
		r.pass(time.Second)
		if now := r.saved(); now.debts > 0 || ada.Game().Chest != (game.Chest{}) || now.items["iron_ingot"] != 8 {
			r.Errorf("there are %v and %d debts; the furnace holds %v", now.items, now.debts, ada.Game().Chest)
		}
	})
}

func TestRollbackTakesBackWhatAFurnaceMadeForItsOwner(t *testing.T) {
	atFurnace(t, func(r *rig, ada, _ *client.Client) {
		r.loadFurnace(ada, "ada iron_ore 12", game.Across)
		r.loadFurnace(ada, "ada coal 2", furnaceFuel)
		r.pass(oneFiring)
		r.check(moveStack(ada, furnaceProduct, game.Across, 3))
		r.run("rollback ada 1h")
		r.pass(oneFiring)
		has := ada.Game()
		ore, coal := game.Count(has.Inventory[:], "iron_ore"), game.Count(has.Inventory[:], "coal")
		if now := r.saved(); ore != 12 || coal != 2 || len(now.items) != 2 || now.debts > 0 {
			r.Errorf("ada has %d ore and %d coal; there are %v and %d debts", ore, coal, now.items, now.debts)
		}
		r.sees(ada, at(2, 0, 0), "furnace")
	})
}

func TestRollbackOfAThiefPutsThingsInTheirOwnSlotsOfAFurnaceWhichGoesOn(t *testing.T) {
	atFurnace(t, func(r *rig, ada, bob *client.Client) {
		r.loadFurnace(ada, "ada iron_ore 24", game.Across)
		r.loadFurnace(ada, "ada coal 3", furnaceFuel)
		r.pass(oneFiring)
		r.check(moveStack(bob, furnaceProduct, game.Across, game.MaxStack))
		r.check(moveStack(bob, furnaceFuel, game.Across, 1))
		r.pass(oneFiring)
		r.sees(ada, at(2, 0, 0), "furnace")
		r.check(moveStack(ada, furnaceProduct, game.Across, game.MaxStack))
		r.run("rollback bob 1h")
		r.pass(oneFiring)
		want := game.Chest{game.ProductSlot: {Item: "iron_ingot", Count: 16}}
		if slots := ada.Game().Chest; slots != want || bob.Game().Inventory != (game.Inventory{}) {
			r.Errorf("the furnace holds %v, and the thief %v", slots, bob.Game().Inventory)
		}
	})
}
