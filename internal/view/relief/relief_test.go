package relief

import (
	"math"
	"testing"

	"terrace.example/terrace/terrain"
)

var (
	stone, _  = terrain.BlockNamed("stone")
	water, _  = terrain.BlockNamed("water")
	leaves, _ = terrain.BlockNamed("leaves")
)

func noPause() {}

// land gives the block at a place, in metres.
type land func(x, y, z int) terrain.Block

// under returns stone below some height.
func under(height func(x, z int) float64) land {
	return func(x, y, z int) terrain.Block {
		if float64(y) < height(x, z) {
			return stone
		}
		return terrain.Air
	}
}

// survey returns the lie of a level around the origin, four cells wide, from y = −1 to 3 in cells.
func (at land) survey(lod terrain.LOD, coarser *Lie) *Lie {
	var cells []Cell
	for i := range int32(4 * 4 * 5) {
		pos, cell := terrain.CellPos{X: i%4 - 2, Y: i/16 - 1, Z: i/4%4 - 2, LOD: lod}, new(terrain.Cell)
		origin, half := pos.Origin(), 1<<lod/2
		for j := range size * size * size {
			x, y, z := j%size, j/size%size, j/size/size
			b := at(int(origin.X)+x<<lod+half, int(origin.Y)+y<<lod+half, int(origin.Z)+z<<lod+half)
			if b != terrain.Air {
				cell.Set(x, y, z, b)
			}
		}
		cells = append(cells, Cell{Pos: pos, Tops: TopsOf(cell, lod)})
	}
	return Survey(SiteAround(terrain.BlockPos{}, lod, 4, 0), cells, coarser, noPause)
}

func (h half) float() float64 {
	if h&0x7fff == 0 {
		return 0
	}
	return math.Ldexp(1+float64(h&1023)/1024, int(h>>10&31)-15) * (1 - 2*float64(h>>15))
}

// texel returns what a shader reads for a column, given in the level's blocks.
func (l *Layer) texel(x, z int) (shadow, east, south, openness float64) {
	t := l.Texels(nil)[(z+l.Edge)%l.Edge*l.Edge+(x+l.Edge)%l.Edge]
	return t[0].float(), t[1].float(), t[2].float(), t[3].float()
}

func sunAt(bearing, rise float64) [3]float32 {
	return [3]float32{float32(math.Cos(bearing)), float32(rise), float32(math.Sin(bearing))}
}

func TestATowerShadesThePlainAwayFromTheSunForItsWholeLength(t *testing.T) {
	lie := under(func(x, z int) float64 {
		if max(x, -x, z, -z) <= 2 {
			return 30
		}
		return 0
	}).survey(0, nil)
	for bearing := 0.0; bearing < 2*math.Pi; bearing += 0.37 {
		layer := lie.Shade(sunAt(bearing, 0.6), nil, noPause)
		// The shadow is 50 m long.
		for _, c := range []struct{ along, aside, want float64 }{
			{10, 0, 25}, {40, 0, 7}, {58, 0, 0}, {30, 7, 0}, {-9, 0, 0},
		} {
			sin, cos := math.Sincos(bearing)
			x, z := math.Round(-cos*c.along+sin*c.aside), math.Round(-sin*c.along-cos*c.aside)
			shadow, _, _, _ := layer.texel(int(x), int(z))
			if math.Abs(max(shadow, 0)-c.want) > 1.5 {
				t.Errorf("at bearing %.2f, the shadow at %+v is %.1f m high", bearing, c, shadow)
			}
		}
	}
	layer := lie.Shade(sunAt(0, 1), nil, noPause)
	for _, x := range []int{2, 3} {
		if _, east, _, _ := layer.texel(x, 0); math.Abs(east) > 0.25 {
			t.Errorf("beside the wall, column %d slopes by %v", x, east)
		}
	}
}

func TestAMountainShadesAValleyTenKilometresAway(t *testing.T) {
	ridge := under(func(x, _ int) float64 { return max(1000-math.Abs(float64(x-10_000))/2, 0) })
	var lies []*Lie
	for lod, coarser := terrain.LOD(8), (*Lie)(nil); lod >= 5; lod-- {
		coarser = ridge.survey(lod, coarser)
		lies = append(lies, coarser)
	}
	for rise, want := range map[float64]float64{0.05: 500, 0.2: 0} {
		var layer *Layer
		for _, lie := range lies {
			layer = lie.Shade(sunAt(0, rise), layer, noPause)
		}
		// The finest layer ends 2 km away, and the ridge is known only in blocks of 256 m.
		if shadow, _, _, _ := layer.texel(0, 0); math.Abs(max(shadow, 0)-want) > 128 {
			t.Errorf("with the sun rising %v, the shadow is %v m high, want %v", rise, shadow, want)
		}
	}
}

func TestTerracesHaveTheSlopeOfTheirHillAndCastNoShadowOnOneAnother(t *testing.T) {
	hill := under(func(x, z int) float64 { return 40 + float64(x)/5 - float64(z)/9 })
	layer := hill.survey(0, nil).Shade(sunAt(0, 0.3), nil, noPause)
	for x := -30; x < 30; x++ {
		shadow, east, south, _ := layer.texel(x, x/2)
		ground := math.Ceil(40 + float64(x)/5 - float64(x/2)/9)
		if math.Abs(east-0.2) > 0.06 || math.Abs(south+0.11) > 0.06 || shadow > ground+0.5 {
			t.Errorf("column %d slopes by %.2f and %.2f, with a shadow %.2f m over it", x, east, south, shadow-ground)
		}
	}
}

func TestAFoldIsLessOpenThanARidgeAndWaterHasItsDepth(t *testing.T) {
	ground := under(func(x, _ int) float64 { return 20 + 8*math.Cos(float64(x)*math.Pi/16) })
	layer := land(func(x, y, z int) terrain.Block {
		if z > 20 && y >= 2 && y < 40 {
			return []terrain.Block{terrain.Air, water}[min(max(9-y, 0), 1)]
		}
		return ground(x, y, z)
	}).survey(0, nil).Shade(sunAt(0, 1), nil, noPause)
	_, _, _, ridge := layer.texel(0, 0)
	_, _, _, fold := layer.texel(16, 0)
	_, _, _, lake := layer.texel(0, 40)
	if ridge <= levelOpenness || fold > 0.7 || math.Abs(lake-1-7) > 0.01 {
		t.Errorf("the ridge has %v, the fold %v and the lake %v", ridge, fold, lake)
	}
}

func TestATreeCastsAShadowButABuildHighInTheSkyDoesNot(t *testing.T) {
	layer := land(func(x, y, z int) terrain.Block {
		switch {
		case y < 0, y == 100 && x > -20 && x < 0 && z > 10:
			return stone
		case y > 5 && y < 10 && max(x, -x, z, -z) < 3:
			return leaves
		}
		return terrain.Air
	}).survey(0, nil).Shade(sunAt(0, 1), nil, noPause)
	tree, _, _, _ := layer.texel(-5, 0)
	_, east, _, _ := layer.texel(-2, 0)
	build, _, _, _ := layer.texel(-25, 20)
	if tree < 6 || east != 0 || build > 0 {
		t.Errorf("the tree's shadow is %v m high and the build's %v; the ground slopes by %v", tree, build, east)
	}
}

func TestAWallCastsAShadowButACarpetDoesNotAndLavaIsNoWater(t *testing.T) {
	for name, want := range map[string]column{
		"wall": newColumn(2, 2, 0), "red_carpet": newColumn(1, 1, 0), "fence": newColumn(1, 1, 0),
		"lava": newColumn(2, 2, 0), "water": newColumn(2, 2, 1), "kelp": newColumn(2, 2, 1),
	} {
		var cell terrain.Cell
		b, _ := terrain.BlockNamed(name)
		cell.Set(0, 0, 0, stone)
		cell.Set(0, 1, 0, b)
		if got := TopsOf(&cell, 0)[0]; got != want {
			t.Errorf("%s on stone has ground at %d, and %d of water", name, got.ground(), got.water())
		}
	}
}

func TestHalvesAreIEEE(t *testing.T) {
	for f, want := range map[float32]half{
		0: 0, 1: 0x3c00, -2: 0xc000, 0.333252: 0x3555, 65504: 0x7bff, 1e9: 0x7bff,
		unknown: 0xfbff, 1e-9: 0, 2049.1: 0x6801,
	} {
		if got := toHalf(f); got != want {
			t.Errorf("%v is %#x, want %#x", f, got, want)
		}
	}
}

func TestACoarseSeaIsAtItsTrueLevelAndDepth(t *testing.T) {
	const lod = 3
	cell := new(terrain.Cell)
	for i := range terrain.Columns {
		cell.Set(i%size, 6, i/size, stone)
		cell.Set(i%size, 7, i/size, water) // from 56 to 64
	}
	site := SiteAround(terrain.BlockPos{}, lod, 4, 0)
	site.Sea = 61
	lie := Survey(site, []Cell{{Pos: terrain.CellPos{LOD: lod}, Tops: TopsOf(cell, lod)}}, nil, noPause)
	if i := (16-lie.Z)*lie.Edge + 16 - lie.X; lie.ground[i] != 61 || lie.depth[i] != 5 {
		t.Errorf("the sea is at %v, and %d m deep", lie.ground[i], lie.depth[i])
	}
}

func TestTheVoidAroundAnIslandDoesNotShadeIt(t *testing.T) {
	island := land(func(x, y, z int) terrain.Block {
		if max(x, -x, z, -z) < 10 && y >= 40 && y < 80 {
			return stone
		}
		return terrain.Air
	})
	sun := sunAt(0, 0.5)
	coarse := island.survey(1, nil).Shade(sun, nil, noPause)
	fine := island.survey(0, coarse.Lie).Shade(sun, coarse, noPause)
	sunny, _, _, _ := fine.texel(11, 0)
	shaded, _, _, _ := fine.texel(-12, 0)
	if sunny > 40 || shaded < 70 {
		t.Errorf("the shadow is %v m high toward the sun, and %v m away from it", sunny, shaded)
	}
}
