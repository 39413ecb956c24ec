package sim

import (
	"fmt"
	"testing"
	"time"

	"terrace.example/terrace/internal/ops/measure"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// evening is a farm of 10,000 growing plants with 200 creatures around it.
type evening struct {
	*rig
	farmer *Entity
	// dodgers change sides of a long wall every few seconds, and the others who are hunted stay in closed yards.
	dodgers, hunted []*Entity
}

const (
	eveningPlants, eveningCreatures = 10_000, 200
	// eveningTicks is long enough for nearly every plant to grow.
	eveningTicks = 2 * 60 * protocol.TicksPerSecond
)

func newEvening(b *testing.B) *evening {
	e := &evening{rig: newRig(b, survival)}
	e.do(SetTime{0})
	e.plant()
	e.stock()
	e.besiege()
	return e
}

// plant sows a watered field, with players all over it.
func (e *evening) plant() {
	const edge = 101
	isSpring := func(i int32) bool { return i%edge%9 == 4 && i/edge%9 == 4 }
	e.layBox(at(0, -1, 0), at(edge-1, -1, edge-1), "tilled_soil")
	for i := range int32(edge * edge) {
		if isSpring(i) {
			e.layBox(at(i%edge, -1, i/edge), at(i%edge, -1, i/edge), "water")
		}
	}
	for i := range int32(9) {
		e.joinAs(fmt.Sprint("reaper", i), at(16+i%3*33, 0, 16+i/3*33))
	}
	for i, sown := int32(0), 0; sown < eveningPlants; i++ {
		if !isSpring(i) {
			e.set(i%edge, 0, i/edge, "wheat:1")
			sown++
		}
	}
}

// layYard builds a wall that can be seen over, but not jumped, around a square.
func (e *evening) layYard(middle terrain.BlockPos, half int32) {
	e.layBox(middle.Offset(-half, 0, -half), middle.Offset(half, 0, half), "brick_wall")
	e.layBox(middle.Offset(1-half, 0, 1-half), middle.Offset(half-1, 0, half-1), "air")
}

// stock puts 120 animals in eight pens, which a farmer passes with grain, and 10 birds over them.
func (e *evening) stock() {
	pen := func(i int32) terrain.BlockPos { return at(i%4*14, 0, -70-i/4*14) }
	for i := range int32(8) {
		e.layYard(pen(i), 5)
	}
	e.farmer = e.joinAs("farmer", at(0, 0, -77))
	e.offer(e.farmer, "grain", 1)
	for i := range int32(120) {
		e.summonNamed([]string{"sheep", "cow", "hen", "pig"}[i%4], pen(i%8).Offset(i/8%4*2-3, 0, i/32*2-3))
	}
	for i := range int32(10) {
		e.summonNamed("bird", pen(i%8).Offset(0, 5, 0))
	}
}

// besiege sets 70 enemies on seven players. Those of four find their way round a wall, and the others search in vain.
func (e *evening) besiege() {
	post := func(i int32) terrain.BlockPos { return at(-100, 0, 64*i-128) }
	for i := range int32(7) {
		if i < 4 {
			e.layBox(post(i).Offset(-2, 0, -9), post(i).Offset(-2, 0, 9), "brick_wall")
		} else {
			e.layYard(post(i), 3)
		}
	}
	for i := range int32(7) {
		e.hunted = append(e.hunted, e.joinAs(fmt.Sprint("hunted", i), post(i)))
		for j := range int32(10) {
			kind := []string{"prowler", "prowler", "spider", "scorpion", "archer"}[j%5]
			e.summonNamed(kind, post(i).Offset(-8, 0, j-5))
		}
	}
	e.dodgers = e.hunted[:4]
}

// play does what the players and the server do between two ticks.
func (e *evening) play() {
	const second = protocol.TicksPerSecond
	for i, p := range e.dodgers {
		if (e.tick+protocol.Tick(i*second))%(4*second) == 0 {
			side := int32(e.tick / (4 * second) % 2)
			e.do(Teleport{p.ID, protocol.Standing(at(-100-4*side, 0, 64*int32(i)-128))})
		}
	}
	for _, p := range e.hunted {
		p.Player.refresh()
	}
	e.do(Teleport{e.farmer.ID, protocol.Standing(at(int32(e.tick/10%42), 0, -77))})
	e.do(Refill{protocol.StepsPerTick})
	e.deliver()
	e.catchUp()
	e.save(len(e.unsaved))
	e.log = e.log[:0]
}

// timeTick returns how long the next tick takes, and the longest of its slices.
func (e *evening) timeTick() (whole, longest time.Duration) {
	for end := e.tick + 1; e.tick < end; {
		start := time.Now()
		e.do(Slice{})
		took := time.Since(start)
		whole += took
		longest = max(longest, took)
	}
	return whole, longest
}

// BenchmarkEvening times two minutes of an evening by the wall clock. Every tick of every run counts, with whatever
// collection or other program has delayed it. What the server does between ticks, such as saving, is left out.
func BenchmarkEvening(b *testing.B) {
	var ticks []time.Duration
	var total, longestSlice time.Duration
	var e *evening
	for b.Loop() {
		e = newEvening(b)
		for range eveningTicks {
			e.play()
			tick, slice := e.timeTick()
			ticks = append(ticks, tick)
			total += tick
			longestSlice = max(longestSlice, slice)
		}
	}
	e.check(b)

	b.ReportMetric(0, "ns/op")
	b.ReportMetric(total.Seconds()*1000/float64(len(ticks)), "mean-ms/tick")
	b.ReportMetric(measure.Percentile(ticks, 0.99), "p99-ms/tick")
	b.ReportMetric(measure.Percentile(ticks, 1), "max-ms/tick")
	b.ReportMetric(longestSlice.Seconds()*1000, "max-ms/slice")
	b.ReportMetric(float64(e.herds.finder.Visits)/eveningTicks, "visits/tick")
}

// check fails unless all the creatures are still awake, and the plants have grown.
func (e *evening) check(b *testing.B) {
	creatures, grown := 0, 0
	for _, entity := range e.entities {
		if entity.kept != nil {
			creatures++
		}
	}
	for _, block := range e.disk.blocks {
		if block.Info().Name == "wheat" && block.String() != "wheat:1" {
			grown++
		}
	}
	if creatures != eveningCreatures || grown < eveningPlants*9/10 {
		b.Fatalf("%d creatures are awake, and %d plants have grown", creatures, grown)
	}
	b.ReportMetric(float64(grown), "plants-grown")
}
