package features

import (
	"slices"

	"terrace.example/terrace/internal/land/canvas"
	"terrace.example/terrace/terrain"
)

// sowOres puts a tile's ores in a bare level-0 cell.
func (g *Generator) sowOres(dst *terrain.Cell, t *tile, pos terrain.CellPos) {
	floor, bare := pos.Origin().Y, len(dst.Palette())
	belongs := func(r *rule) bool {
		return r.FromY < floor+terrain.CellSize && r.ToY >= floor && slices.ContainsFunc(dst.Palette()[:bare], r.takes)
	}
	if !slices.ContainsFunc(t.ores, belongs) {
		return
	}
	// No ore lies in another, as its places would then depend on that one.
	var taken, veins, rock terrain.Mask
	if t.hasLandmark {
		if built := g.hills.Landmarks().Built(canvas.CellPos{X: pos.X, Y: pos.Y, Z: pos.Z}); built != nil {
			taken = *built
		}
	}
	for _, r := range t.ores {
		if !belongs(r) || !g.drawVeins(&veins, r, pos) {
			continue
		}
		dst.Select(&rock, r.takes)
		heights, found := canvas.Span(max(r.FromY-floor, 0), min(r.ToY-floor, terrain.CellSize)+1), uint32(0)
		for i := range veins {
			veins[i] &= rock[i] & heights &^ taken[i]
			taken[i] |= veins[i]
			found |= veins[i]
		}
		if found != 0 {
			dst.Fill(&veins, g.block(r.Ore.Block))
		}
	}
}

// drawVeins sets dst to an ore's veins as they would be in solid rock, unless the cell has none.
func (g *Generator) drawVeins(dst *terrain.Mask, r *rule, pos terrain.CellPos) bool {
	const fractions, last = 1 << 16, terrain.CellSize - 1
	luck := r.luck.At(pos.X, pos.Y, pos.Z)
	count := (int32(r.Ore.PerCell*fractions) + luck.Between(0, fractions-1)) / fractions
	if count == 0 {
		return false
	}
	clear(dst[:])
	var biomes biomeMap
	if len(r.Biomes) > 0 {
		biomes = g.biomesOf(pos.Column())
	}
	for range count {
		walk := luck.Next()
		at := [3]int32{walk.Between(0, last), walk.Between(0, last), walk.Between(0, last)}
		if !biomes.suit(r, at[0], at[2]) {
			continue
		}
		for range r.Ore.Size {
			dst[at[2]*terrain.CellSize+at[0]] |= 1 << at[1]
			way := walk.Between(0, 5)
			at[way/2] = min(max(at[way/2]+way%2*2-1, 0), last)
		}
	}
	return true
}
