package plan

import (
	"math"
	"slices"

	"terrace.example/terrace/internal/land/canvas"
)

// Setting is what a draft must know of the land in order to be finished.
type Setting struct {
	Ground
	// Treeless is how far from the origin the ground may be changed without uprooting a tree.
	Treeless int32
	// Water returns the y above the highest water near a place in the world, or else 0.
	Water func(x, z int32) int32
}

// sunken is how far under its terrace a landmark may be open to the sky, as a pond is.
const sunken = 4

// Finish returns the plan of what has been drawn. The draft and its pens must not be used again.
func (d *Draft) Finish(s Setting) *Plan {
	defer d.release()
	p := &Plan{Area: d.Area(), Spilt: d.spilt}
	for _, c := range d.chests {
		drawn := d.at(c.At.X, c.At.Y, c.At.Z)
		c.At = Frame{Origin: d.origin}.Place(c.At.X, c.At.Y, c.At.Z)
		listed := slices.ContainsFunc(p.Chests, func(other Chest) bool { return other.At == c.At })
		if rows[drawn].first == chest && !listed {
			p.Chests = append(p.Chests, c)
		}
	}
	a, shift := p.Area, canvas.Shift+d.level
	for z := a.Z0 >> shift; z <= a.Z1>>shift; z++ {
		for x := a.X0 >> shift; x <= a.X1>>shift; x++ {
			p.tiles = append(p.tiles, d.tile(canvas.ColumnPos{X: x, Z: z, LOD: d.level}, s))
		}
	}
	return p
}

func (d *Draft) tile(pos canvas.ColumnPos, s Setting) *Tile {
	t := &d.spare
	t.pos, t.usual, t.gradings = pos, s.Ground, t.gradings[:0]
	t.Low, t.High = (d.origin.Y-sunken)>>d.level, d.origin.Y>>d.level
	t.bottom = (d.origin.Y - maxDepth) >> d.level >> canvas.Shift
	for i := range t.layers {
		t.layers[i] = t.layers[i][:0]
	}
	corner := pos.Origin()
	for column := range uint16(canvas.Columns) {
		x := corner.X - d.origin.X + int32(column%canvas.Size)<<d.level
		z := corner.Z - d.origin.Z + int32(column/canvas.Size)<<d.level
		if x < d.area.X0-1 || x > d.area.X1 || z < d.area.Z0-1 || z > d.area.Z1 || !inReach(x, z) {
			continue
		}
		d.addGrading(t, column, x, z, s)
		if d.level == 0 {
			d.addBlocks(t, column, x, z)
		} else {
			d.addHalved(t, column, x, z)
		}
	}

	kept := *t
	kept.gradings = slices.Clone(t.gradings)
	for i := range kept.layers {
		kept.layers[i] = slices.Clone(t.layers[i])
	}
	return &kept
}

func (d *Draft) addGrading(t *Tile, column uint16, x, z int32, s Setting) {
	e := d.column(x, z).earthwork
	if !e.shaped && e.paving == Keep || !InCircle(x, z, s.Treeless) {
		return
	}
	inBlocks := func(y int32) int32 { return (y + int32(d.level)) >> d.level }
	water := s.Water(d.origin.X+x, d.origin.Z+z)
	g := grading{
		column: column, least: math.MinInt16, most: math.MaxInt16, water: int16(inBlocks(water)),
		weeded:  e.paving != Keep || e.distance <= 1,
		footing: e.footing.far(), paving: rows[d.unmixed(e.paving, x, 0, z)].far,
	}
	if e.shaped {
		least, most := inBlocks(d.origin.Y+int32(e.least)), inBlocks(max(d.origin.Y+int32(e.most), water))
		g.least, g.most = int16(least), int16(most)
		t.Low, t.High = min(t.Low, most-sunken), max(t.High, least)
	}
	t.gradings = append(t.gradings, g)
}

// unmixed returns the block that a mixture is at some place, or any other block as it is.
func (d *Draft) unmixed(b Block, x, y, z int32) Block {
	if mixture := rows[b].mixture; mixture != nil {
		return mixture[canvas.Luck(d.origin.X).At(x, y, z)%mixtureSize]
	}
	return b
}

func (d *Draft) addBlocks(t *Tile, column uint16, x, z int32) {
	c := d.column(x, z)
	stack := &d.stacks[c.stack]
	for i := int32(c.low); i < int32(c.high); {
		b, y, count := stack[i], i-maxDepth, int32(1)
		switch r := &rows[b]; {
		case r.mixture != nil:
			b = d.unmixed(b, x, y, z)
		case r.form >= stairs:
			b = d.joined(b, x, y, z)
		default:
			for i+count < int32(c.high) && stack[i+count] == b {
				count++
			}
		}
		if b != Keep {
			t.add(column, d.origin.Y+y, d.origin.Y+y+count, rows[b].near)
		}
		i += count
	}
}

// addHalved adds a column of level 1, from the four columns of the draft that it covers.
func (d *Draft) addHalved(t *Tile, column uint16, x, z int32) {
	var stacks [4]*[height]Block
	low, high := int32(height), int32(0)
	for i := range int32(len(stacks)) {
		stacks[i] = &d.stacks[0]
		if inReach(x+i%2, z+i/2) {
			if c := d.column(x+i%2, z+i/2); c.stack != 0 {
				stacks[i] = &d.stacks[c.stack]
				low, high = min(low, int32(c.low)), max(high, int32(c.high))
			}
		}
	}
	bottom := d.origin.Y - maxDepth
	for y := (bottom + low) >> 1; y<<1 < bottom+high; y++ {
		if b := halved(&stacks, y<<1-bottom); b != canvas.Air {
			t.add(column, y, y+1, b)
		}
	}
}

// halved returns the cube for two layers of four stacks. It is air unless two of the eight show from afar, or one is a
// whole light. Then it is a light if there is one, and otherwise the commonest.
func halved(stacks *[4]*[height]Block, index int32) canvas.Block {
	var cubes [8]canvas.Block
	var light canvas.Block
	count := 0
	for i := max(index, 0); i < min(index+2, height); i++ {
		for _, stack := range stacks {
			switch r := &rows[stack[i]]; {
			case r.glows && r.form == whole:
				return r.far
			case r.glows:
				light = r.far
			case r.far != canvas.Air:
				cubes[count] = r.far
				count++
			}
		}
	}
	switch {
	case count < 2:
		return canvas.Air
	case light != canvas.Air:
		return light
	}
	return commonest(cubes[:count])
}

// commonest prefers the later of two that are as common.
func commonest(cubes []canvas.Block) (found canvas.Block) {
	most := 0
	for i := len(cubes) - 1; i >= most; i-- {
		count := 0
		for _, other := range cubes[:i+1] {
			if other == cubes[i] {
				count++
			}
		}
		if count > most {
			found, most = cubes[i], count
		}
	}
	return found
}
