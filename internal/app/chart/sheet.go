package chart

import (
	"image"
	"image/color"
	"math"
	"sync/atomic"

	"terrace.example/terrace/terrain"
)

const (
	// Land within nearMetres of the trail has its full colour. On a coarse sheet that is at least nearColumns.
	nearMetres, nearColumns = 200, 4
	// haziness is how far the rest is faded toward the colour of haze.
	haziness = 0.4
	// The trail itself is drawn from trailLevel up. On a finer sheet its squares are too far apart to read as a line.
	trailLevel = 3
)

var (
	haze        = [3]float64{196, 190, 172}
	trailColour = color.NRGBA{150, 24, 40, 255}
)

// Sheet is the picture of a tile. It never changes.
type Sheet struct {
	Pos
	// Number is different for every sheet.
	Number int32
	// Picture has a pixel for each column. It is clear where no land is known.
	Picture *image.NRGBA
	heights [tileEdge * tileEdge]int32
}

// sheets counts those that have been painted.
var sheets atomic.Int32

// Height returns that of the top block at a place on the sheet, in metres, if there is land.
func (s *Sheet) Height(x, z int32) (y int32, ok bool) {
	east, south := s.pixelOf(x, z)
	return s.heights[south*tileEdge+east], s.Picture.NRGBAAt(east, south).A != 0
}

func (s *Sheet) pixelOf(x, z int32) (east, south int) {
	return int(x >> s.Level & (tileEdge - 1)), int(z >> s.Level & (tileEdge - 1))
}

// maxUnpacked bounds the tiles that a painter keeps.
const maxUnpacked = 64

// painter paints sheets from a chart, which must not change meanwhile.
type painter struct {
	chart    *chart
	unpacked map[Pos]*tile
	// latest has the tile of each level that was last looked at.
	latest [terrain.MaxLOD + 1]struct {
		pos  Pos
		tile *tile
	}
}

// blank stands for every tile that a chart lacks.
var blank tile

func (p *painter) tile(pos Pos) *tile {
	if p.chart.tiles[pos] == nil {
		return &blank
	}
	if p.unpacked[pos] == nil {
		if p.unpacked == nil || len(p.unpacked) == maxUnpacked {
			p.unpacked = map[Pos]*tile{}
		}
		p.unpacked[pos] = new(tile)
		p.chart.read(pos, p.unpacked[pos])
	}
	return p.unpacked[pos]
}

// column returns one by its place among those of a level.
func (p *painter) column(x, z int32, level terrain.LOD) column {
	latest, pos := &p.latest[level], Pos{x >> edgeShift, z >> edgeShift, level}
	if latest.tile == nil || latest.pos != pos {
		latest.pos, latest.tile = pos, p.tile(pos)
	}
	return latest.tile[z&(tileEdge-1)*tileEdge+x&(tileEdge-1)]
}

// finest returns the finest column that has been seen over one of a level, and how brightly the north-west lights it.
func (p *painter) finest(x, z int32, level terrain.LOD) (c column, light float64) {
	c = p.column(x, z, level)
	for c.cover == unseen && level < terrain.MaxLOD {
		x, z, level = x>>1, z>>1, level+1
		c = p.column(x, z, level)
	}
	if c.cover != land {
		return c, 1
	}
	before := p.column(x-1, z-1, level)
	if before.cover != land {
		return c, 1
	}
	slope := (float64(c.y) - float64(before.y)) / float64(int(2)<<level)
	return c, 1 + 0.4*slope/(1+math.Abs(slope))
}

func (p *painter) paint(pos Pos, pause func()) *Sheet {
	s := &Sheet{Pos: pos, Number: sheets.Add(1), Picture: image.NewNRGBA(image.Rect(0, 0, tileEdge, tileEdge))}
	nearness := p.chart.trail.nearness(pos, pause)
	for i := range int32(tileEdge * tileEdge) {
		c, light := p.finest(pos.X*tileEdge+i%tileEdge, pos.Z*tileEdge+i/tileEdge, pos.Level)
		if c.cover != land {
			continue
		}
		s.heights[i] = c.y
		pixel, faded := s.Picture.Pix[4*i:], haziness*float64(1-nearness[i])
		for channel, value := range c.colour {
			lit := min(float64(value)*light, 255)
			pixel[channel] = uint8(lit + faded*(haze[channel]-lit))
		}
		pixel[3] = 255
	}
	p.chart.trail.draw(s)
	return s
}

// draw puts a dot for each square on the land of a sheet.
func (t *trail) draw(s *Sheet) {
	if s.Level < trailLevel {
		return
	}
	for _, trodden := range *t {
		middleX, middleZ := trodden.middle()
		x, z := int32(middleX), int32(middleZ)
		if PosOf(x, z, s.Level) != s.Pos {
			continue
		}
		if _, isLand := s.Height(x, z); isLand {
			east, south := s.pixelOf(x, z)
			s.Picture.SetNRGBA(east, south, trailColour)
		}
	}
}

// nearness returns how near the trail comes to each column of a tile, from 0 to 1.
func (t *trail) nearness(pos Pos, pause func()) (near [tileEdge * tileEdge]float32) {
	// The outer part of the reach, by area, fades out.
	const fading = 0.4
	west, north := pos.Corner()
	width := pos.Metres() / tileEdge
	reach := max(nearMetres/width, nearColumns)
	for _, s := range *t {
		x, z := s.middle()
		x, z = (x-west)/width-0.5, (z-north)/width-0.5
		if min(x, z) < -reach || max(x, z) > tileEdge+reach {
			continue
		}
		pause()
		for south := max(int(z-reach), 0); south <= min(int(z+reach), tileEdge-1); south++ {
			for east := max(int(x-reach), 0); east <= min(int(x+reach), tileEdge-1); east++ {
				across, down := (float64(east)-x)/reach, (float64(south)-z)/reach
				if part := float32((1 - across*across - down*down) / fading); part > near[south*tileEdge+east] {
					near[south*tileEdge+east] = min(part, 1)
				}
			}
		}
	}
	return near
}
