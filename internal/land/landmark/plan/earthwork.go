package plan

import (
	"terrace.example/terrace/internal/land/canvas"
)

// earthwork is what is done to the ground of one column. The natural ground is known only when a cell is painted.
type earthwork struct {
	// If the column is shaped, its ground is brought to between least and most.
	least, most int16
	shaped      bool
	// distance is how far it is from the nearest terrace.
	distance uint8
	// footing fills it up to its new ground, and paving is its top block. Keep stands for the land's own.
	footing, paving Block
}

// MaxBank is the greatest width of a bank.
const MaxBank = 12

// slack is how far the ground may be from a terrace's level, at each distance from it. So a bank is gentle at first.
var slack = [MaxBank + 1]int16{0, 0, 1, 1, 2, 3, 4, 5, 6, 8, 10, 12, 15}

// Terrace makes the ground of a rectangle level with the pen, on a footing that goes down to the natural ground. A bank
// of some width joins it to the land around.
func (p Pen) Terrace(x0, z0, x1, z1 int32, footing Block, bank int32) {
	p.terrace(p.frame.area(x0, z0, x1, z1), 0, footing, bank)
}

// RoundTerrace is Terrace for a circle around the origin.
func (p Pen) RoundTerrace(radius int32, footing Block, bank int32) {
	p.terrace(p.frame.area(0, 0, 0, 0), radius, footing, bank)
}

// terrace levels all that is within some radius of an area.
func (p Pen) terrace(a Area, radius int32, footing Block, bank int32) {
	y, margin := int16(p.frame.Origin.Y), radius+bank
	for z := max(a.Z0-margin, -maxReach); z <= min(a.Z1+margin, maxReach); z++ {
		dz := max(a.Z0-z, z-a.Z1, 0)
		for x := max(a.X0-margin, -maxReach); x <= min(a.X1+margin, maxReach); x++ {
			dx := max(a.X0-x, x-a.X1, 0)
			if distance := max(int32(roots[dx*dx+dz*dz])-radius, 0); distance <= bank {
				p.draft.use(x, z).shape(y, uint8(distance), footing)
			}
		}
	}
}

// roots has the nearest whole square root of each number that a terrace can need.
var roots = func() (roots [2*maxReach*maxReach + 1]uint8) {
	root := 0
	for n := range roots {
		if n > root*root+root {
			root++
		}
		roots[n] = uint8(root)
	}
	return roots
}()

// shape adds the demand of one terrace. Where two cannot both be met, the nearer wins, and then the later.
func (e *earthwork) shape(y int16, distance uint8, footing Block) {
	least, most := y-slack[distance], y+slack[distance]
	switch {
	case !e.shaped:
		e.least, e.most, e.distance, e.shaped = least, most, distance, true
	case distance <= e.distance:
		e.least, e.most, e.distance = min(max(e.least, least), most), min(max(e.most, least), most), distance
	default:
		e.least, e.most = min(max(least, e.least), e.most), min(max(most, e.least), e.most)
	}
	if distance == 0 {
		e.footing = footing
	}
}

// Pave changes the top block of the dry ground in a column, however high that is.
func (p Pen) Pave(x, z int32, b Block) {
	at := p.frame.Place(x, 0, z)
	if c := p.draft.use(at.X, at.Z); c != nil {
		c.paving = b
	}
}

const (
	// plantHeight is that of the tallest plant on the ground but bamboo, and bambooHeight is more than that of bamboo.
	plantHeight, bambooHeight = 3, 16
	// crust is how deep new ground goes under the old, in case a cave is near. Its lowest block cannot fall.
	crust = 3
)

var bamboo = canvas.Named("bamboo")

// grading is an earthwork as it is painted. Its heights are the world's, in the level's blocks.
type grading struct {
	column      uint16
	least, most int16
	// water is the y above any water that is near. Nothing under it is emptied.
	water int16
	// weeded is set if its plants go even where the ground stays as it is.
	weeded bool
	// Air stands for the land's own blocks.
	footing, paving canvas.Block
}

// Ground is the blocks that a bank is made of where the land's own cannot be seen.
type Ground struct{ Turf, Soil Block }

// paint shapes a column of a cell whose lowest block is at y = base.
func (g *grading) paint(cell *canvas.Cell, base, natural int32, usual Ground) {
	ground := min(max(natural, int32(g.least)), int32(g.most))
	low, high := min(ground, natural)-crust-base, max(ground, natural)+plantHeight-base
	if high+bambooHeight <= 0 || low >= canvas.Size || ground == natural && !g.weeded {
		return
	}
	column, top, water := int(g.column), ground-1-base, int32(g.water)-base
	turf, soil := g.footing, g.footing
	if g.footing == canvas.Air && ground != natural {
		turf = blockOr(cell, column, natural-1-base, usual.Turf)
		soil = blockOr(cell, column, natural-2-base, usual.Soil)
	}
	if g.paving != canvas.Air && top+1 >= water {
		turf = g.paving
	}
	cell.Paint(column, canvas.Span(max(top+1, water), high), canvas.Air)
	// Only bamboo is cleared from higher up, so that a bough that reaches over is left whole.
	cell.Paint(column, cell.Where(column, bamboo), canvas.Air)
	if soil != canvas.Air {
		cell.Paint(column, canvas.Span(low, low+1), usual.Soil.far())
		cell.Paint(column, canvas.Span(low+1, top), soil)
	}
	if turf != canvas.Air {
		cell.Paint(column, canvas.Span(top, top+1), turf)
	}
}

// blockOr returns a block of a cell, or another if that is air or outside the cell.
func blockOr(cell *canvas.Cell, column int, y int32, other Block) canvas.Block {
	if y >= 0 && y < canvas.Size {
		if b := cell.At(column%canvas.Size, int(y), column/canvas.Size); b != canvas.Air {
			return b
		}
	}
	return other.far()
}
