package mods

import (
	"strings"
	"testing"
)

// tally adds up a measure of all the effects that have been applied.
func tally(measure func(*Effects) int) func(*rig) int {
	return func(r *rig) (sum int) {
		for _, e := range r.done {
			sum += measure(e)
		}
		return sum
	}
}

func TestGreedyModIsHeldToEachRate(t *testing.T) {
	const seconds = 30
	loads := func(r *rig) int { return r.loads }
	for name, c := range map[string]struct {
		kind    work
		call    string
		measure func(*rig) int
	}{
		"blocks": {changingBlocks, `for i = 0, 999 do terrace.set_block(i % 32, i / 32, 0, "brick") end`,
			tally(func(e *Effects) int { return len(e.Blocks) })},
		"cells": {foldingCells, `for i = 1, 60 do terrace.set_block(n * 32, i * 32, 0, "brick") end`,
			tally(func(e *Effects) int { return len(e.cells.cells) })},
		"loads": {loadingCells, `pcall(terrace.load, n * 32, 0, 0, n * 32, 2047, 0, function() end)`, loads},
		"teleports": {loadingCells, `terrace.teleport("ada", n * 1000, 0, 0)`,
			tally(func(e *Effects) int { return cellsAroundPlayer * len(e.Moves) })},
		"data": {savingBytes, `terrace.set("key", ("x"):rep(60000) .. n)`,
			tally(func(e *Effects) int { return len(e.Data[0].Value) })},
		"stacks": {movingStacks, `terrace.give("ada", "stone", 6400)`, tally(func(e *Effects) int { return e.stacks })},
		"chat": {sendingBytes, `for i = 1, 20 do terrace.announce(("x"):rep(2000)) end`,
			tally(func(e *Effects) int { return 2000 * len(e.Messages) })},
		"log": {loggingBytes, `for i = 1, 20 do print(("x"):rep(2000)) end`,
			func(r *rig) int { return 2000 * len(r.reported(Printed)) }},
	} {
		r := start(t, `n = 0 for i = 1, 4 do terrace.every(0, function() n = n + 1 `+c.call+` end) end`)
		r.pass(seconds * second)
		limit := rates[c.kind]
		allowed, slow := limit.burst+seconds*limit.amount, r.reported(Slow)
		if got := c.measure(r); got < allowed*85/100 || got > allowed*105/100 {
			t.Errorf("%s: it did %d, and its rate allows %d", name, got, allowed)
		}
		if len(slow) == 0 || !strings.Contains(slow[len(slow)-1].Text, limit.what) || len(r.reported(Failed)) > 0 {
			t.Errorf("%s: the warnings are %+v, and the failures %+v", name, slow, r.reported(Failed))
		}
	}
}

func TestModThatAnimatesAFewCellsIsNeverSlowed(t *testing.T) {
	r := start(t, `terrace.every(0, function() for i = 1, 10 do terrace.set_block(i * 32, 0, 0, "lamp") end end)`)
	const ticks = 120 * second
	r.pass(ticks)
	if len(r.done) != ticks {
		t.Errorf("%d calls in %d ticks", len(r.done), ticks)
	}
}

func TestWaitingForItsRatesDoesNotMakeAModLate(t *testing.T) {
	r := start(t, `terrace.every(0, function() for i = 1, 40 do print(("x"):rep(2000)) end end)`)
	for range 10 * second {
		r.Tick()
		if due, _ := r.Next(); due.Waited > 0 {
			t.Fatalf("it is %d ticks late", due.Waited)
		}
		r.work()
	}
}

func TestVetoCannotOutrunTheRates(t *testing.T) {
	r := start(t, `n = 0 terrace.before("chat", function()
		n = n + 1
		print(("x"):rep(2000))
		for i = 1, 40 do terrace.set_block(n * 32, i * 32, 0, "brick") end
	end)`)
	const seconds = 10
	refused := 0
	for range seconds * second {
		if r.Before(Happening{Kind: Chat}) == Busy {
			refused++
		}
		r.pass(1)
	}
	limit := rates[foldingCells]
	if cells := 40 * len(r.done); refused == 0 || cells > limit.burst+seconds*limit.amount+40 {
		t.Errorf("%d cells changed, and %d lines were refused", cells, refused)
	}
}

func TestLinesThatCannotWaitForTheLogAreCounted(t *testing.T) {
	r := start(t, `for i = 1, 1000 do print(("x"):rep(2000)) end`)
	r.pass(slowTicks)
	if printed := len(r.reported(Printed)); printed != 247 {
		t.Errorf("%d lines were printed", printed)
	}
	r.has(r.reported(Abandoned)[0].Text, "753 printed lines")
}

func TestBlocksArePaidForByThePlayersWhoAreSentThem(t *testing.T) {
	const seconds, blocks = 10, 100
	for onlookers, want := range map[int]int{1: seconds * second, 1000: 33} {
		r := start(t, `terrace.every(0, function()
			for x = 1, 100 do terrace.set_block(x % 32, x / 32, 0, "stone") end
		end)`)
		r.onlookers = onlookers
		r.pass(seconds * second)
		if len(r.done) != want {
			t.Errorf("among %d players, %d blocks were set %d times, and not %d", onlookers, blocks, len(r.done), want)
		}
	}
}
