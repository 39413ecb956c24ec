package hills2

import "terrace.example/terrace/internal/land/canvas"

// NearestBiome returns a place on the ground or the water, well inside a biome, that is about the nearest such to x and
// z, and within some metres of them along each axis.
func (g *Generator) NearestBiome(name string, x, z, within int32) (canvas.BlockPos, bool) {
	// Each square has twice the spacing of the last, so the search costs the same however far it goes.
	const side = 65
	sites := make([]site, side*side)
	for spacing := int32(16); ; spacing *= 2 {
		for i := range int32(len(sites)) {
			sites[i].x, sites[i].z = (x+(i%side-side/2)*spacing)&^3, (z+(i/side-side/2)*spacing)&^3
		}
		g.survey(sites)
		if found, ok := nearestOf(name, sites, side, x, z, within); ok {
			return g.footing(found), true
		}
		if spacing*(side/2) >= within {
			return canvas.BlockPos{}, false
		}
	}
}

// nearestOf returns the nearest site in a square that has a biome, by preference with two neighbours that have it too.
func nearestOf(name string, sites []site, side int, x, z, within int32) (found canvas.BlockPos, ok bool) {
	var least int64
	for i, s := range sites[:len(sites)-side] {
		dx, dz := int64(s.x-x), int64(s.z-z)
		inWorld := max(s.x, -s.x, s.z, -s.z) < canvas.Edge
		if s.biome.Name != name || max(dx, -dx, dz, -dz) > int64(within) || !inWorld {
			continue
		}
		distance := dx*dx + dz*dz + 1
		if sites[i+1].biome != s.biome || sites[i+side].biome != s.biome {
			distance *= 4
		}
		if !ok || distance < least {
			found, least, ok = canvas.BlockPos{X: s.x, Y: s.water, Z: s.z}, distance, true
		}
	}
	return found, ok
}

// footing returns a place for a player's feet that is clear of trees and caves, in the same tile as another if it has
// one.
func (g *Generator) footing(near canvas.BlockPos) canvas.BlockPos {
	const mask = canvas.Size - 1
	t, blocks := g.tile(canvas.ColumnPos{X: near.X >> canvas.Shift, Z: near.Z >> canvas.Shift}), reader{g: g}
	for step := range int32(canvas.Columns) {
		i := (near.Z&mask*canvas.Size + near.X&mask + step) % canvas.Columns
		c := t.columns[i]
		x, y, z := near.X&^mask+i&mask, int32(t.ground[i])+int32(c.waterDepth), near.Z&^mask+i/canvas.Size
		if c.roof > 0 && blocks.at(x, y, z) == canvas.Air && blocks.at(x, y+1, z) == canvas.Air {
			return canvas.BlockPos{X: x, Y: y, Z: z}
		}
	}
	return near
}
