package hills2

import (
	"terrace.example/terrace/internal/land/canvas"
	"terrace.example/terrace/internal/land/formula"
)

// A finding is one of the numbers that the surface gives for each column.
type finding int

const (
	// foundGround is the y of the first block above the ground, in the level's blocks.
	foundGround finding = iota
	// foundMetres is the height of the ground before it was rounded.
	foundMetres
	// foundClimate is an index into biomeByClimate, and foundFace a face.
	foundClimate
	foundFace
	// These are the depths of those names in a column.
	foundSoilDepth
	foundWaterDepth
	foundRoof
	// foundRoll is a random number under 256.
	foundRoll
	findings
)

// surface is the measures and the findings of a tile's columns.
type surface struct {
	xs, zs   [canvas.Columns]int32
	measures [measures][canvas.Columns]float32
	findings [findings][canvas.Columns]float32
}

// find spreads a lattice over the columns, and runs the surface on them.
func (s *surface) find(machine *formula.Machine, p *programs, l *lattice, pos canvas.ColumnPos) {
	program, wet := p.drySurface, l.anyBelow(shore, bankReach)
	if wet {
		program = p.wetSurface
		l.findSlope(baseSlope, base)
	}
	for m := range measures {
		if wet || m != base && m != baseSlope && m != shore {
			machine.Spread(&s.measures[m], l.measures[m][l.first:], l.side, l.shift-pos.LOD)
		}
	}
	origin := pos.Origin()
	fillGrid(s.xs[:], s.zs[:], canvas.Size, origin.X, origin.Z, 1<<pos.LOD)
	s.run(machine, program, s.xs[:], s.zs[:], &s.measures)
}

// run finds the findings of the first columns, from their measures.
func (s *surface) run(
	machine *formula.Machine, program *formula.Program, xs, zs []int32, from *[measures][canvas.Columns]float32,
) {
	var inputs [measures][]float32
	var outputs [findings][]float32
	machine.Run(program, xs, zs, slicesOf(inputs[:], from[:]), slicesOf(outputs[:], s.findings[:]))
}
