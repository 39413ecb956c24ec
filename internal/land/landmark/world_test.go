package landmark_test

import (
	"slices"
	"sync"
	"testing"

	"terrace.example/terrace/internal/land/canvas"
	"terrace.example/terrace/internal/land/landmark"
	"terrace.example/terrace/terrain"
)

// rolling is hills and seas, with a country for each square kilometre.
type rolling struct{ luck canvas.Luck }

// wave returns smooth noise from −256 to 256, whose features are 2^shift metres apart.
func (r rolling) wave(x, z int32, shift uint8) int32 {
	corner := func(dx, dz int32) int32 { return int32(r.luck.At(x>>shift+dx, int32(shift), z>>shift+dz)%513) - 256 }
	size := int32(1) << shift
	u, v := x&(size-1), z&(size-1)
	north, south := corner(0, 0)*(size-u)+corner(1, 0)*u, corner(0, 1)*(size-u)+corner(1, 1)*u
	return (north*(size-v) + south*v) >> (2 * shift)
}

func (r rolling) height(x, z int32) int32 {
	return 14 + (r.wave(x, z, 10)*45+r.wave(x, z, 7)*12+r.wave(x, z, 5)*3)>>8
}

func (r rolling) Survey(spots []landmark.Spot) {
	for i := range spots {
		s := &spots[i]
		s.Ground = r.height(s.X, s.Z)
		s.Water = max(s.Ground, 0)
		s.Country = landmark.Country(r.luck.At(s.X>>10, 0, s.Z>>10) % canvas.Luck(landmark.Sea))
	}
}

var (
	rock, turf, sea, kelp = canvas.Named("stone"), canvas.Named("grass"), canvas.Named("water"), canvas.Named("kelp")
	cane                  = canvas.Named("bamboo")
	tuft, tuftTop         = canvas.Named("tall_tuft"), canvas.Named("tall_tuft:upper")
)

// known has the game's block for each of the canvas's.
var known = sync.OnceValue(func() (blocks []terrain.Block) {
	for _, name := range canvas.Names() {
		b, _ := terrain.BlockNamed(name)
		blocks = append(blocks, b)
	}
	return blocks
})

// world is one level of the rolling land with its landmarks. It paints cells as they are asked for.
type world struct {
	land  rolling
	index *landmark.Index
	level uint8
	// bare leaves the landmarks out.
	bare    bool
	grounds map[canvas.ColumnPos]*[canvas.Columns]int16
	cells   map[canvas.CellPos]*canvas.Cell
	// last is the cell that was last asked for.
	last    *canvas.Cell
	lastPos canvas.CellPos
}

func newWorld(seed canvas.Luck) *world {
	land := rolling{seed}
	return (&world{land: land, index: landmark.NewIndex(seed, land)}).atLevel(0)
}

// atLevel returns the same world at some level, with no cells yet.
func (w *world) atLevel(level uint8) *world {
	return &world{
		land: w.land, index: w.index, level: level,
		grounds: map[canvas.ColumnPos]*[canvas.Columns]int16{}, cells: map[canvas.CellPos]*canvas.Cell{},
	}
}

func (w *world) groundOf(pos canvas.ColumnPos) *[canvas.Columns]int16 {
	if w.grounds[pos] == nil {
		ground, corner, half := new([canvas.Columns]int16), pos.Origin(), int32(1)<<w.level/2
		for i := range int32(canvas.Columns) {
			height := w.land.height(corner.X+i%canvas.Size<<w.level+half, corner.Z+i/canvas.Size<<w.level+half)
			ground[i] = int16((height + half) >> w.level)
		}
		w.grounds[pos] = ground
	}
	return w.grounds[pos]
}

func (w *world) groundAt(x, z int32) int32 {
	ground := w.groundOf(canvas.ColumnPos{X: x >> canvas.Shift, Z: z >> canvas.Shift, LOD: w.level})
	return int32(ground[z&31*canvas.Size+x&31])
}

func (w *world) cell(pos canvas.CellPos) *canvas.Cell {
	if w.cells[pos] != nil {
		return w.cells[pos]
	}
	cell, ground, base := new(canvas.Cell), w.groundOf(pos.Column()), pos.Y*canvas.Size
	cell.Reset(canvas.Air)
	for i, height := range ground {
		y, planted := int32(height)-base, w.level == 0 && i%7 == 0
		cell.Paint(i, canvas.Below(-base), sea)
		cell.Paint(i, canvas.Below(y-1), rock)
		cell.Paint(i, canvas.Span(y-1, y), turf)
		switch {
		case !planted:
		case height < 0:
			cell.Paint(i, canvas.Span(y, -1-base), kelp)
		case i%77 == 0:
			cell.Paint(i, canvas.Span(y, y+13), cane)
		default:
			cell.Paint(i, canvas.Span(y, y+1), tuft)
			cell.Paint(i, canvas.Span(y+1, y+2), tuftTop)
		}
	}
	if group := w.index.In(pos.Column()); group != nil && !w.bare {
		group.Paint(cell, pos, ground)
	}
	w.cells[pos] = cell
	return cell
}

// at returns a block. Its position is in the level's blocks.
func (w *world) at(x, y, z int32) terrain.Block {
	pos := canvas.CellPos{X: x >> canvas.Shift, Y: y >> canvas.Shift, Z: z >> canvas.Shift, LOD: w.level}
	if w.last == nil || w.lastPos != pos {
		w.last, w.lastPos = w.cell(pos), pos
	}
	return known()[w.last.At(int(x&31), int(y&31), int(z&31))]
}

// specimen is one landmark in a world of its own.
type specimen struct {
	*world
	landmark.Landmark
	landmark.Facts
	// built has the places that differ from the bare land.
	built []canvas.BlockPos
}

func (w *world) specimen(l landmark.Landmark, level uint8) *specimen {
	s := &specimen{world: w.atLevel(level), Landmark: l, Facts: w.index.FactsOf(l)}
	bare := w.atLevel(level)
	bare.bare, bare.grounds = true, s.grounds
	for _, pos := range s.cellsAround() {
		with, without := s.cell(pos), bare.cell(pos)
		if slices.Equal(with.Palette, without.Palette) && slices.Equal(with.Planes, without.Planes) {
			continue
		}
		for i := range canvas.Columns {
			x, z, same := pos.X*canvas.Size+int32(i%canvas.Size), pos.Z*canvas.Size+int32(i/canvas.Size), uint32(0)
			if level > 1 && s.distance(x<<level, z<<level) > s.Reach+1<<level {
				continue // it may be part of another landmark
			}
			for _, b := range without.Palette {
				same |= with.Where(i, b) & without.Where(i, b)
			}
			for y := int32(0); ^same>>y != 0; y++ {
				if ^same>>y&1 != 0 {
					s.built = append(s.built, canvas.BlockPos{X: x, Y: pos.Y*canvas.Size + y, Z: z})
				}
			}
		}
	}
	return s
}

// distance returns how many metres a place is from the middle, along the axis on which that is more.
func (s *specimen) distance(x, z int32) int32 {
	return max(x-s.Middle.X, s.Middle.X-x, z-s.Middle.Z, s.Middle.Z-z)
}

func (s *specimen) cellsAround() (cells []canvas.CellPos) {
	shift, middle := canvas.Shift+s.level, s.Middle
	for z := (middle.Z - s.Reach) >> shift; z <= (middle.Z+s.Reach)>>shift; z++ {
		for x := (middle.X - s.Reach) >> shift; x <= (middle.X+s.Reach)>>shift; x++ {
			for y := (middle.Y - 72) >> shift; y <= (s.Top.Y+8+2<<s.level)>>shift; y++ {
				cells = append(cells, canvas.CellPos{X: x, Y: y, Z: z, LOD: s.level})
			}
		}
	}
	return cells
}

func (s *specimen) chests() (chests []landmark.Chest) {
	for _, pos := range s.cellsAround() {
		chests = append(chests, s.index.Chests(pos)...)
	}
	return chests
}

// fault reports something wrong at a place, and stops the test.
func (s *specimen) fault(t *testing.T, at canvas.BlockPos, what string) {
	t.Helper()
	x, y, z := at.X-s.Middle.X>>s.level, at.Y-s.Middle.Y>>s.level, at.Z-s.Middle.Z>>s.level
	t.Fatalf("the %s at %v (country %d, level %d): %v, at %d %d %d from its middle, %s",
		s.Kind, s.Middle, s.Country, s.level, s.at(at.X, at.Y, at.Z), x, y, z, what)
}
