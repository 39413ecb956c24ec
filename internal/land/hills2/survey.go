package hills2

import (
	"terrace.example/terrace/internal/land/canvas"
	"terrace.example/terrace/internal/land/landmark"
)

// site is the land at one place, as far as it can be known without the places around it.
type site struct {
	x, z int32
	// ground and water are the y of the first block above each. They are the same where the land is dry.
	ground, water int32
	biome         *Biome
	grove         float32
}

// survey fills in all but the x and z of some sites, at level 0.
func (g *Generator) survey(sites []site) {
	w, programs, table := g.workspace(), g.programs[0](), biomeByClimate()
	defer g.workspaces.Put(w)
	l, s := &w.lattice, &w.surface
	for len(sites) > 0 {
		batch := sites[:min(len(sites), canvas.Columns)]
		sites = sites[len(batch):]
		for i := range batch {
			l.xs[i], l.zs[i] = batch[i].x, batch[i].z
			l.measures[slope][i], l.measures[baseSlope][i] = 0, 0
		}
		l.sampleBroad(w.machine, programs, len(batch))
		l.sampleRelief(w.machine, programs, len(batch))
		s.run(w.machine, programs.wetSurface, l.xs[:len(batch)], l.zs[:len(batch)], &l.measures)
		for i := range batch {
			found := &batch[i]
			found.ground = int32(s.findings[foundGround][i])
			found.water = found.ground + int32(s.findings[foundWaterDepth][i])
			found.biome, found.grove = &biomes[s.biomeAt(table, i)], l.measures[grove][i]
		}
	}
}

// Survey implements [landmark.Land].
func (g *Generator) Survey(spots []landmark.Spot) {
	sites := make([]site, len(spots))
	for i, spot := range spots {
		sites[i].x, sites[i].z = spot.X, spot.Z
	}
	g.survey(sites)
	for i, s := range sites {
		spots[i].Ground, spots[i].Water, spots[i].Country = s.ground, s.water, s.biome.country
	}
}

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
			return found, true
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
		if s.biome.Name != name || max(dx, -dx, dz, -dz) > int64(within) {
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
