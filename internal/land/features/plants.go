package features

import (
	"math"

	"terrace.example/terrace/internal/land/canvas"
	"terrace.example/terrace/terrain"
)

// sprout is one plant. Its x and z count from its tile's corner.
type sprout struct {
	plant *Plant
	y     int32
	x, z  uint8
}

// sowPlants gives a level-0 tile its sprouts.
func (g *Generator) sowPlants(t *tile, plants []*rule) {
	if len(plants) == 0 {
		return
	}
	ground, biomes := g.groundOf(t.pos), g.biomesOf(t.pos)
	defer ground.release()
	taken := t.footings()
	for _, r := range plants {
		if r.FromY>>canvas.Shift > ground.high+1 || r.ToY>>canvas.Shift < ground.low {
			continue
		}
		luck, chance := r.luck.At(t.pos.X, 0, t.pos.Z), canvas.Luck(math.MaxUint64/uint64(r.Plant.Rarity))
		for i := range int32(terrain.Columns) {
			x, z := i%terrain.CellSize, i/terrain.CellSize
			if luck.At(x, 0, z) > chance || taken[i] || !biomes.suit(r, x, z) {
				continue
			}
			if y, found := ground.top(x, z); found && ground.bears(r, x, y, z) {
				taken[i] = true
				t.sprouts = append(t.sprouts, sprout{r.Plant, y, uint8(x), uint8(z)})
				t.reach(y + int32(len(r.Plant.Blocks)) - 1)
			}
		}
	}
}

var water, _ = terrain.BlockNamed("water")

// bears reports whether a plant can stand at a place on top of the ground.
func (r *ground) bears(plant *rule, x, y, z int32) bool {
	room := terrain.Air
	if plant.Plant.Submerged {
		room = water
	}
	for part := range int32(len(plant.Plant.Blocks)) {
		if r.block(x, y+part, z) != room {
			return false
		}
	}
	return plant.allows(y) && plant.takes(r.block(x, y-1, z))
}

func (g *Generator) paintSprouts(dst *terrain.Cell, t *tile, pos terrain.CellPos) {
	if pos.Y < t.low || pos.Y > t.high {
		return
	}
	floor := pos.Origin().Y
	for _, s := range t.sprouts {
		for part, id := range s.plant.Blocks {
			if y := s.y + int32(part) - floor; y >= 0 && y < terrain.CellSize {
				dst.Set(int(s.x), int(y), int(s.z), g.block(id))
			}
		}
	}
}
