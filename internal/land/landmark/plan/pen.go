package plan

import "terrace.example/terrace/internal/land/canvas"

// Frame is an origin, and the way that its own north points. The zero Frame changes nothing.
type Frame struct {
	Origin canvas.BlockPos
	Turn   Way
}

// Place returns where a point of the frame is.
func (f Frame) Place(x, y, z int32) canvas.BlockPos {
	x, z = f.Turn.rotate(x, z)
	return canvas.BlockPos{X: f.Origin.X + x, Y: f.Origin.Y + y, Z: f.Origin.Z + z}
}

// At returns the frame with its origin at one of its points.
func (f Frame) At(x, y, z int32) Frame { return Frame{f.Place(x, y, z), f.Turn} }

// Turned returns the frame with its north where some way was.
func (f Frame) Turned(way Way) Frame { return Frame{f.Origin, (f.Turn + way) % Ways} }

// area returns where a rectangle of the frame is. Its corners may come in either order.
func (f Frame) area(x0, z0, x1, z1 int32) Area {
	a, b := f.Place(x0, 0, z0), f.Place(x1, 0, z1)
	return Area{min(a.X, b.X), min(a.Z, b.Z), max(a.X, b.X), max(a.Z, b.Z)}
}

// Pen draws on a draft in a frame of its own, and turns the blocks to match.
type Pen struct {
	draft *Draft
	frame Frame
}

// Pen returns a pen at the draft's origin.
func (d *Draft) Pen() Pen { return Pen{draft: d} }

// At returns the pen with its origin at one of its points.
func (p Pen) At(x, y, z int32) Pen { return Pen{p.draft, p.frame.At(x, y, z)} }

// Turned returns the pen with its north where some way was.
func (p Pen) Turned(way Way) Pen { return Pen{p.draft, p.frame.Turned(way)} }

// In returns the pen in a frame that is given within its own.
func (p Pen) In(f Frame) Pen { return p.At(f.Origin.X, f.Origin.Y, f.Origin.Z).Turned(f.Turn) }

// Around returns the pen turned each way, to draw what is the same on four sides.
func (p Pen) Around() [Ways]Pen { return [Ways]Pen{p, p.Turned(East), p.Turned(South), p.Turned(West)} }

// Near reports whether the draft is for level 0. What lies underground need be drawn only then, and must come last, so
// that the choices above ground are the same without it.
func (p Pen) Near() bool { return p.draft.level == 0 }

// Luck returns the draft's source of choices.
func (p Pen) Luck() *canvas.Luck { return &p.draft.luck }

// Between chooses a number from low to high, both included.
func (p Pen) Between(low, high int32) int32 { return p.draft.luck.Between(low, high) }

// Chance returns true so many times in a hundred.
func (p Pen) Chance(percent int32) bool { return p.draft.luck.Chance(percent) }

// Get returns what has been drawn at a place. Its facing is not the pen's.
func (p Pen) Get(x, y, z int32) Block {
	at := p.frame.Place(x, y, z)
	return p.draft.at(at.X, at.Y, at.Z)
}

// Empty reports whether nothing but air has been drawn at a place.
func (p Pen) Empty(x, y, z int32) bool {
	b := p.Get(x, y, z)
	return b == Keep || b == Air
}

// Set draws one block.
func (p Pen) Set(x, y, z int32, b Block) { p.Post(x, y, y, z, b) }

// Add draws one block if its place is empty.
func (p Pen) Add(x, y, z int32, b Block) {
	if p.Empty(x, y, z) {
		p.Set(x, y, z, b)
	}
}

// Stand draws one block if its place is empty, and a cube has been drawn under it.
func (p Pen) Stand(x, y, z int32, b Block) {
	if p.Get(x, y-1, z).Whole() {
		p.Add(x, y, z, b)
	}
}

// Post draws a column of blocks from y0 up to y1.
func (p Pen) Post(x, y0, y1, z int32, b Block) {
	at := p.frame.Place(x, y0, z)
	fill(p.draft.span(at.X, at.Z, at.Y, at.Y+y1-y0), b.Facing(p.frame.Turn))
}

func fill(span []Block, b Block) {
	for i := range span {
		span[i] = b
	}
}

// Box fills a box. It draws nothing if y1 is under y0.
func (p Pen) Box(x0, y0, z0, x1, y1, z1 int32, b Block) {
	a, y := p.frame.area(x0, z0, x1, z1), p.frame.Origin.Y
	b = b.Facing(p.frame.Turn)
	for z := a.Z0; z <= a.Z1; z++ {
		for x := a.X0; x <= a.X1; x++ {
			fill(p.draft.span(x, z, y+y0, y+y1), b)
		}
	}
}

// Walls draws the four sides of a box.
func (p Pen) Walls(x0, y0, z0, x1, y1, z1 int32, b Block) {
	p.Box(x0, y0, z0, x1, y1, z0, b)
	p.Box(x0, y0, z1, x1, y1, z1, b)
	p.Box(x0, y0, z0, x0, y1, z1, b)
	p.Box(x1, y0, z0, x1, y1, z1, b)
}

// Dig empties a box, and lines it wherever nothing else has been drawn, so that no cave or water can break in.
func (p Pen) Dig(x0, y0, z0, x1, y1, z1 int32, lining Block) {
	a, y := p.frame.area(x0, z0, x1, z1), p.frame.Origin.Y
	for z := a.Z0 - 1; z <= a.Z1+1; z++ {
		for x := a.X0 - 1; x <= a.X1+1; x++ {
			span := p.draft.span(x, z, y+y0-1, y+y1+1)
			for i, b := range span {
				if b == Keep {
					span[i] = lining
				}
			}
		}
	}
	p.Box(x0, y0, z0, x1, y1, z1, Air)
}

// InCircle reports whether a place is in the circle of blocks that reaches some way from the origin.
func InCircle(x, z, radius int32) bool { return radius >= 0 && x*x+z*z <= radius*radius+radius }

// OnCircle reports whether a place is on the rim of that circle.
func OnCircle(x, z, radius int32) bool { return InCircle(x, z, radius) && !InCircle(x, z, radius-1) }

// Disc fills a circle around the origin, from y0 up to y1.
func (p Pen) Disc(radius, y0, y1 int32, b Block) {
	x := radius
	for z := int32(0); z <= radius; z++ {
		for !InCircle(x, z, radius) {
			x--
		}
		p.Box(-x, y0, z, x, y1, z, b)
		p.Box(-x, y0, -z, x, y1, -z, b)
	}
}

// Ring draws the rim of a circle around the origin, from y0 up to y1. A block that faces north faces outward.
func (p Pen) Ring(radius, y0, y1 int32, b Block) {
	for _, side := range p.Around() {
		for x, z := range Arc(radius) {
			side.Post(x, y0, y1, z, b)
		}
	}
}

// Arc yields the places in the northern quarter of a circle's rim. Four turns of it make the whole.
func Arc(radius int32) func(yield func(x, z int32) bool) {
	return func(yield func(x, z int32) bool) {
		for z := -radius; z < -radius/2; z++ {
			for x := z + 1; x <= -z; x++ {
				if OnCircle(x, z, radius) && !yield(x, z) {
					return
				}
			}
		}
	}
}

// Door draws both halves of a door.
func (p Pen) Door(x, y, z int32, door Block) {
	p.Set(x, y, z, door)
	p.Set(x, y+1, z, door.Upper())
}

// Bed draws a bed with its foot at a place, and its head one way from there.
func (p Pen) Bed(x, y, z int32, way Way, bed Block) {
	dx, dz := way.Step()
	p.Set(x, y, z, bed.Facing(way))
	p.Set(x+dx, y, z+dz, bed.Upper().Facing(way))
}

var chest = Fronted("chest")

// Chest draws a chest, and lists it. One that is later drawn over is not listed.
func (p Pen) Chest(x, y, z int32, facing Way, grade int) {
	p.Set(x, y, z, chest.Facing(facing))
	p.draft.chests = append(p.draft.chests, Chest{p.frame.Place(x, y, z), grade})
}
