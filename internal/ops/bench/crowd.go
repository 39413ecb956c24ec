package bench

import (
	"fmt"
	"math"
	"math/bits"
	"math/rand/v2"

	"terrace.example/terrace/internal/world"
	"terrace.example/terrace/internal/world/move"
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// crowd is a simulation whose players walk over hills. The work of clients and of tier 2 is done
// between ticks, where it is not timed.
type crowd struct {
	world      *sim.World
	gen        terrain.Generator
	random     *rand.Rand
	centre     protocol.Vec
	half       protocol.Length
	walkers    []walker
	grounds    map[terrain.CellPos]*move.Ground
	wanted     []terrain.CellPos
	mover      move.Mover
	replyBytes int
}

// wildMobs is a server's default for max_mobs.
const wildMobs = 200

type walker struct {
	entity *sim.Entity
	input  protocol.Input
	run    [1]protocol.Run
	steer  sim.Steer
	until  protocol.Tick
}

func newCrowd(s scenario) *crowd {
	c := &crowd{
		world: world.New(sim.Config{Options: sim.Options{MaxMobs: wildMobs}}),
		gen:   hills(first), random: rand.New(rand.NewPCG(1, 1)),
		half:    protocol.Length(s.square) * protocol.Metre / 2,
		walkers: make([]walker, s.players), grounds: map[terrain.CellPos]*move.Ground{},
	}
	c.apply(sim.SetTime{DayTick: protocol.DayTicks / 2})
	spawn, _ := c.gen.Spawn()
	c.centre = protocol.Standing(spawn)
	for i := range c.walkers {
		c.apply(sim.Join{Name: fmt.Sprintf("player%d", i), Body: protocol.Body{Pos: c.somewhere()}})
		c.walkers[i].entity = c.world.Entities()[i]
	}
	for range s.mobs {
		c.apply(sim.Spawn{At: c.somewhere()})
	}
	return c
}

// Ground makes a cell once, and keeps it.
func (c *crowd) Ground(pos terrain.CellPos) *move.Ground {
	if c.grounds[pos] == nil {
		cell := new(terrain.Cell)
		c.gen.Generate(cell, pos)
		c.grounds[pos] = move.NewGround(cell)
	}
	return c.grounds[pos]
}

// somewhere returns a random place on the ground in the square.
func (c *crowd) somewhere() protocol.Vec {
	offset := func() protocol.Length { return protocol.Length(c.random.Int64N(int64(2*c.half))) - c.half }
	at := protocol.Vec{c.centre[0] + offset(), 0, c.centre[2] + offset()}.Block()
	x, _, z := at.Local(0)
	column := at.Cell(0).Column()
	for _, y := c.gen.Bounds(column); ; y-- {
		var ground terrain.Mask
		c.Ground(column.Cell(y)).Cell().Select(&ground, func(b terrain.Block) bool {
			return b.Shape() == terrain.ShapeCube || b.Shape() == terrain.ShapeLiquid
		})
		if top := bits.Len32(ground[z*terrain.CellSize+x]); top > 0 {
			at.Y = y*terrain.CellSize + int32(top)
			return protocol.Standing(at)
		}
	}
}

func (c *crowd) apply(command sim.Command) {
	for _, event := range c.world.Apply(command) {
		if event.Kind == sim.Wanted {
			c.wanted = append(c.wanted, event.Cell)
		}
	}
}

// prepare delivers the cells that are wanted, and works out each player's input for the next tick.
func (c *crowd) prepare(counted bool) {
	for _, pos := range c.wanted {
		c.world.Apply(sim.Arrive{Cell: pos, Blocks: c.Ground(pos).Cell().Pack()})
	}
	c.wanted = c.wanted[:0]
	for i := range c.walkers {
		w := &c.walkers[i]
		body, controls := w.entity.Body, w.run[0].Controls
		jump := move.NeedsJump(&body, controls)
		if c.world.Tick() >= w.until {
			way := 2 * math.Pi * c.random.Float64()
			if dx, dz := c.centre[0]-body.Pos[0], c.centre[2]-body.Pos[2]; max(dx, -dx, dz, -dz) > c.half {
				way = math.Atan2(float64(dz), float64(dx))
			}
			controls = protocol.Toward(math.Cos(way), math.Sin(way), 0)
			w.input.Look.Yaw = protocol.AngleOf(way*180/math.Pi + 90)
			w.until = c.world.Tick() + protocol.Tick(protocol.TicksPerSecond+c.random.IntN(2*protocol.TicksPerSecond+1))
		}
		controls.Buttons = 0
		if jump {
			controls.Buttons = protocol.Jump
		}
		if controls != w.run[0].Controls && counted {
			c.replyBytes += replySize(w.entity)
		}
		for range protocol.StepsPerTick {
			c.mover.Step(c, &body, move.PlayerSize, controls, 1)
		}
		w.run[0] = protocol.Run{Steps: protocol.StepsPerTick, Controls: controls}
		w.input.Runs = w.run[:]
		w.input.Step = w.entity.Player.Step + protocol.StepsPerTick
		w.input.Check = body.Check()
		w.steer = sim.Steer{ID: w.entity.ID, Input: &w.input}
	}
}

func (c *crowd) steer() {
	c.apply(sim.Refill{Steps: protocol.StepsPerTick})
	for i := range c.walkers {
		c.apply(&c.walkers[i].steer)
	}
}

func (c *crowd) tick() {
	for before := c.world.Tick(); c.world.Tick() == before; {
		c.apply(sim.Slice{})
	}
}
