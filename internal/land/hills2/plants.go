package hills2

import "terrace.example/terrace/internal/land/canvas"

// plant is something that grows in one column.
type plant struct {
	block canvas.Block
	// upper is the second block of a tall plant, or air.
	upper canvas.Block
	// A stalk is from least to most blocks high. In water it ends under the surface.
	least, most uint8
	habit       habit
}

// habit is where a plant grows.
type habit uint8

const (
	onLand habit = iota
	inWater
	afloat
)

func herb(rolls int, block string) share[plant] { return stalk(rolls, block, 1, 1) }

func stalk(rolls int, block string, least, most uint8) share[plant] {
	return share[plant]{rolls, &plant{block: canvas.Named(block), least: least, most: most}}
}

func tall(rolls int, block string) share[plant] {
	s := herb(rolls, block)
	s.of.upper = canvas.Named(block + ":upper")
	return s
}

func seaweed(rolls int, block string, least, most uint8) share[plant] {
	s := stalk(rolls, block, least, most)
	s.of.habit = inWater
	return s
}

func floating(rolls int, block string) share[plant] {
	s := herb(rolls, block)
	s.of.habit = afloat
	return s
}

// length returns how many blocks the plant has, by the low byte of some luck.
func (p *plant) length(luck canvas.Luck) int32 {
	return int32(p.least) + int32(p.most-p.least+1)*int32(luck&255)>>8
}

// sprout is a plant in its place.
type sprout struct {
	plant  *plant
	column uint16
	y      int16
	height uint8
}

// sow appends the plants of a level-0 tile.
func (t *tile) sow(sprouts []sprout, s *surface) []sprout {
	for i := range t.columns {
		plants := t.columns[i].cover.row().plants
		if plants == nil {
			continue
		}
		roll := s.findings[foundRoll][i]
		if p := plants[uint8(roll)]; p != nil {
			// What is left of the roll chooses the height.
			sprouts = t.sprout(sprouts, p, i, canvas.Luck(mul(roll, 256)))
		}
	}
	return sprouts
}

func (t *tile) sprout(sprouts []sprout, p *plant, i int, luck canvas.Luck) []sprout {
	c := &t.columns[i]
	s := sprout{p, uint16(i), t.ground[i], uint8(p.length(luck))}
	if wet := c.waterDepth > 0; wet == (p.habit == onLand) || c.roof == 0 {
		return sprouts
	}
	switch {
	case p.habit == inWater:
		s.height = min(s.height, c.waterDepth-1)
	case p.habit == afloat:
		s.y += int16(c.waterDepth)
	case p.upper != canvas.Air:
		s.height = 2
		// One cell cannot tell whether the other half has room in the next.
		if s.y%canvas.Size == canvas.Size-1 {
			return sprouts
		}
	}
	t.highest = max(t.highest, int32(s.y)+int32(s.height))
	return append(sprouts, s)
}

// paintSprouts paints plants in the places that are free.
func paintSprouts(cell *canvas.Cell, free *canvas.Mask, sprouts []sprout, floor int32) {
	for _, s := range sprouts {
		column, y := int(s.column%canvas.Columns), int32(s.y)-floor
		heights := canvas.Span(y, y+int32(s.height))
		switch {
		case s.plant.upper == canvas.Air:
			cell.Paint(column, heights&free[column], s.plant.block)
		case heights&free[column] == heights:
			upper := heights & (heights << 1)
			cell.Paint(column, heights&^upper, s.plant.block)
			cell.Paint(column, upper, s.plant.upper)
		}
	}
}
