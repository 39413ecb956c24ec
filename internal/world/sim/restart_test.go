package sim

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"terrace.example/terrace/game"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

var restartGames = flag.Int("games", 12, "how many seeded games TestRestartOrRejoinChangesNothing plays")

// outcome is how a game ended up.
type outcome struct {
	Blocks map[terrain.BlockPos]terrain.Block
	Chests map[string]string
	Piles  []string
	Body   protocol.Body
	Vitals protocol.Vitals
	Things game.Inventory
}

// seededGame is one player's deeds beside a deep pool, which depend only on a seed.
type seededGame struct {
	*rig
	player *Entity
	random *rand.Rand
}

var seededBlocks = []string{
	"sand", "sand", "water", "door", "chest", "torch", "sapling", "lava", "fence", "slab", "plate", "red_bed",
}

func newSeededGame(t *testing.T, seed uint64) *seededGame {
	g := &seededGame{rig: newRig(t, survival), random: rand.New(rand.NewPCG(seed, 0))}
	for i := range int32(3 * 3 * 5) {
		g.disk.blocks[at(1+i%3, -1-i/9, i/3%3)] = water
	}
	g.player = g.join(at(0, 0, 0))
	for _, item := range seededBlocks {
		g.give(g.player, item, 20)
	}
	return g
}

// turn does one deed, and walks about for a few ticks.
func (g *seededGame) turn() {
	pick, p := g.random.IntN, g.player
	near := p.Body.Pos.Block().Offset(int32(pick(5)-2), int32(pick(6)-1), int32(pick(5)-2))
	item := seededBlocks[pick(len(seededBlocks))]
	act := protocol.Act{At: near, From: game.Slot(pick(6)), To: game.Across, Number: uint16(1 + pick(9))}
	switch pick(10) {
	case 0, 1, 2, 3:
		g.edit(p, near.X, near.Y, near.Z, item)
	case 4, 5:
		g.edit(p, near.X, near.Y-2, near.Z, "air")
	case 6:
		act.Deed = protocol.Throw
		g.deed(p, act)
	case 7:
		g.edit(p, near.X, near.Y, near.Z, "chest")
		for _, act.Deed = range []protocol.Deed{protocol.Operate, protocol.MoveStack, protocol.CloseChest} {
			g.deed(p, act)
		}
	case 8:
		g.do(Teleport{p.ID, protocol.Standing([]terrain.BlockPos{at(0, 9, -3), at(2, -5, 1)}[pick(2)])})
	case 9:
		g.deed(p, protocol.Act{Deed: protocol.Respawn})
	}
	controls := protocol.Toward(float64(pick(3)-1), float64(pick(3)-1), protocol.Buttons(pick(2)))
	// A dig is a request, which would end with its connection, so the turn lasts until it is done.
	for ticks := 1 + pick(12); ticks > 0 || p.Player.dig != nil; ticks-- {
		g.walk(p, protocol.StepsPerTick, controls)
		g.ticks(1)
	}
}

// interrupt has the player leave and join again, and may stop and start the world in between.
func (g *seededGame) interrupt(restart bool) {
	pos := g.player.Body.Pos
	g.do(Remove{g.player.ID})
	if restart {
		g.do(Suspend{})
	}
	g.save(len(g.unsaved))
	if restart {
		g.rig = open(g.t, g.config, g.disk)
	}
	g.player = g.admit("p", pos)
	g.deliver()
}

func (g *seededGame) end() outcome {
	for range 400 {
		g.walk(g.player, protocol.StepsPerTick, protocol.Controls{})
		g.ticks(1)
	}
	p := g.player
	o := outcome{g.disk.blocks, map[string]string{}, nil, p.Body, p.Player.Vitals(), p.Player.kit.Inventory}
	for key, value := range g.disk.data {
		if strings.HasPrefix(key, "chest/") {
			o.Chests[key] = string(value)
		}
	}
	for _, e := range g.entities {
		if e.drop != nil {
			o.Piles = append(o.Piles, fmt.Sprint(e.drop.Count, e.drop.Item, e.Body.Pos))
		}
	}
	slices.Sort(o.Piles)
	return o
}

func TestRestartOrRejoinChangesNothing(t *testing.T) {
	const turns = 60
	for seed := range uint64(*restartGames) {
		play := func(interrupts func(turn int) bool, restart bool) outcome {
			g := newSeededGame(t, seed)
			for turn := range turns {
				g.turn()
				if interrupts(turn) {
					g.interrupt(restart)
				}
			}
			return g.end()
		}
		want := play(func(int) bool { return false }, false)
		for _, restart := range []bool{false, true} {
			got := play(func(turn int) bool { return (uint64(turn)+seed)%3 == 0 }, restart)
			for field := range reflect.TypeFor[outcome]().Fields() {
				a, b := reflect.ValueOf(got).FieldByIndex(field.Index), reflect.ValueOf(want).FieldByIndex(field.Index)
				if !reflect.DeepEqual(a.Interface(), b.Interface()) {
					t.Fatalf("seed %d, restart %v: the %s differ:\n got %.600s\nwant %.600s",
						seed, restart, field.Name, fmt.Sprint(a), fmt.Sprint(b))
				}
			}
		}
	}
}

func TestRejoiningGivesNoFreshBreathAndEndsNoFall(t *testing.T) {
	g := newSeededGame(t, 0)
	g.do(Teleport{g.player.ID, protocol.Standing(at(2, -5, 1))})
	g.ticks(8 * protocol.TicksPerSecond)
	g.interrupt(true)
	if air := g.player.Player.air; air != game.MaxAir-8 {
		t.Errorf("after 8 s under water and a restart, there is air for %d s", air)
	}
	g.do(Teleport{g.player.ID, protocol.Standing(at(-5, 13, -5))})
	for g.player.Body.Pos[1] > 0 {
		g.walk(g.player, protocol.StepsPerTick, protocol.Controls{})
		g.ticks(1)
		g.interrupt(false)
	}
	if health := g.player.Player.kit.Health; health != 10 {
		t.Errorf("a fall of 13 m, with a rejoin at every tick, left %d health", health)
	}
}
