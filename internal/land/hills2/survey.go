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

// reader reads single blocks at level 0. It keeps the last cell that it made.
type reader struct {
	g    *Generator
	pos  canvas.CellPos
	cell canvas.Cell
}

func (r *reader) at(x, y, z int32) canvas.Block {
	pos := canvas.CellPos{X: x >> canvas.Shift, Y: y >> canvas.Shift, Z: z >> canvas.Shift}
	if pos != r.pos || r.cell.Palette == nil {
		r.pos = pos
		r.g.Generate(&r.cell, pos)
	}
	const mask = canvas.Size - 1
	return r.cell.At(int(x&mask), int(y&mask), int(z&mask))
}
