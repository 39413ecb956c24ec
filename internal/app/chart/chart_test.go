package chart

import (
	"errors"
	"image/color"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"go.uber.org/goleak"

	"terrace.example/terrace/client"
	"terrace.example/terrace/internal/view/page"
	"terrace.example/terrace/runtime"
	"terrace.example/terrace/terrain"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func noPause() {}

var red, blue = color.RGBA{200, 0, 0, 255}, color.RGBA{0, 0, 200, 255}

// plain returns an overview with a level square of land, some columns wide, at its corner.
func plain(x, z int32, level terrain.LOD, width int, y int32, colour color.RGBA) *client.Overview {
	stone, _ := terrain.BlockNamed("stone")
	o := &client.Overview{X: x, Z: z, Level: level}
	for i := range width * width {
		o.Tops[i/width*client.OverviewEdge+i%width] = client.Top{Block: stone, Exact: true, Y: y, Colour: colour}
	}
	return o
}

// shown returns what a map of some level has at a place.
func (c *chart) shown(x, z int32, level terrain.LOD) (colour color.RGBA, y int32) {
	s := (&painter{chart: c}).paint(PosOf(x, z, level), noPause)
	y, _ = s.Height(x, z)
	return color.RGBA(s.Picture.NRGBAAt(s.pixelOf(x, z))), y
}

func TestFineLandLiesOverCoarseWhichFillsItsGaps(t *testing.T) {
	c := newChart()
	c.visit(terrain.BlockPos{X: -90, Z: -90})
	fine := plain(-100, -100, 0, 10, 7, red)
	fine.Tops[1].Exact = false
	fine.Tops[2] = client.Top{Exact: true}
	c.add(fine, 0, noPause)
	c.add(plain(-128, -128, 3, 8, 15, blue), 3, noPause)
	for x, want := range map[int32]color.RGBA{-100: red, -99: blue, -98: {}, -91: red, -90: blue, -64: {}} {
		if got, _ := c.shown(x, -100, 0); got != want {
			t.Errorf("at %d it is %v; want %v", x, got, want)
		}
	}
	if _, y := c.shown(-95, -95, 0); y != 7 {
		t.Errorf("the height is %d", y)
	}
}

func TestLandThatIsSeenAgainIsChangedOnlyIfItHas(t *testing.T) {
	c := newChart()
	c.add(plain(0, 0, 0, 10, 7, red), 0, noPause)
	before := c.changes
	c.add(plain(0, 0, 0, 5, 7, red), 0, noPause)
	if c.changes != before {
		t.Error("the same land counts as a change")
	}
	c.add(plain(0, 0, 0, 5, 9, red), 0, noPause)
	_, built := c.shown(4, 4, 0)
	_, old := c.shown(5, 5, 0)
	if built != 9 || old != 7 {
		t.Errorf("the heights are %d and %d", built, old)
	}
}

func TestAShortViewStillShowsOnAWideMap(t *testing.T) {
	c := newChart()
	c.add(plain(-64, -64, 1, 64, 7, red), 5, noPause)
	for x, want := range map[int32]int32{-65: 0, -64: 7, 63: 7, 64: 0} {
		if _, y := c.shown(x, 0, 5); y != want {
			t.Errorf("at %d the height is %d; want %d", x, y, want)
		}
	}
}

func TestTravelsStandOutFromLandThatWasOnlySeen(t *testing.T) {
	c := newChart()
	c.add(plain(0, 0, 5, tileEdge, 7, red), 5, noPause)
	c.visit(terrain.BlockPos{X: 500, Z: 500})
	trodden, _ := c.shown(500, 500, 5)
	near, _ := c.shown(600, 500, 5)
	far, _ := c.shown(900, 500, 5)
	if trodden == red || near != red || far == red || far == trodden {
		t.Errorf("on the trail it is %v, near it %v, and far from it %v", trodden, near, far)
	}
}

func TestAFullTrailLosesWhereThePlayerWasLongestAgo(t *testing.T) {
	var way trail
	for x := range int32(maxSquares) {
		way = append(way, square{x: x})
	}
	way.add(square{})
	way.add(square{z: 1})
	if len(way) != maxSquares || !slices.Contains(way, square{}) || slices.Contains(way, square{x: 1}) {
		t.Errorf("it has %d squares, from %v", len(way), way[:3])
	}
}

func TestAFullChartForgetsFarDetailFirst(t *testing.T) {
	c, packed := newChart(), make([]byte, 1000-tileOverhead)
	home, here := terrain.BlockPos{}, terrain.BlockPos{X: 6400}
	for x := int32(0); x <= here.X; x += tileEdge {
		c.put(PosOf(x, 0, 0), packed)
		c.put(PosOf(x, 0, 4), packed)
	}
	c.fit(30_000, []terrain.BlockPos{here, home}, noPause)
	has := func(x int32, level terrain.LOD) bool { return c.tiles[PosOf(x, 0, level)] != nil }
	fits := c.size <= 30_000 && c.size == 1000*len(c.tiles)
	if !fits || !has(0, 0) || !has(here.X, 0) || has(3200, 0) || !has(3200, 4) {
		t.Errorf("it keeps %d bytes: %v", c.size, slices.Collect(maps.Keys(c.tiles)))
	}
}

func TestAFastFlightLeavesNoGapAndTakesAboutOneLookASecond(t *testing.T) {
	const seconds, speed, coarsest = 600, 50, 6
	var r rounds
	looks := 0
	for elapsed := time.Duration(0); elapsed < seconds*time.Second; elapsed += turnEvery {
		now := look{taken: true, from: terrain.BlockPos{X: int32(speed * elapsed.Seconds())}, at: runtime.Time(elapsed)}
		level, isDue := r.next(now, coarsest)
		if !isDue {
			continue
		}
		const leastCovered = (terrain.MinDetail - 1.25) * terrain.CellSize
		if gone := (now.from.X - r[level].from.X) >> level; r[level].taken && gone > leastCovered {
			t.Fatalf("level %d went %d columns between looks", level, gone)
		}
		r[level] = now
		looks++
	}
	if looks > 1.2*seconds {
		t.Errorf("it took %d looks in %d seconds", looks, seconds)
	}
}

// entryMap is a browser's storage.
type entryMap struct {
	page.Page
	entries map[string]string
}

func (m entryMap) Load(key string) string { return m.entries[key] }

func (m entryMap) Save(key, value string) error {
	m.entries[key] = value
	return nil
}

func onEachShelf(t *testing.T, test func(*testing.T, *Shelf)) {
	t.Run("folder", func(t *testing.T) { test(t, InFolder(filepath.Join(t.TempDir(), "maps"))) })
	t.Run("page", func(t *testing.T) { test(t, InPage(entryMap{entries: map[string]string{}})) })
}

// travelled returns a chart with a trail, and tiles in two parts.
func travelled() *chart {
	c := newChart()
	c.add(plain(-4, 0, 0, 8, 7, red), 0, noPause)
	c.visit(terrain.BlockPos{X: -terrain.Edge})
	c.visit(terrain.BlockPos{X: terrain.Edge, Z: 40})
	return c
}

func TestAChartComesBackAsItWasSavedForItsWorldAndPlayerAlone(t *testing.T) {
	onEachShelf(t, func(t *testing.T, s *Shelf) {
		saved := travelled()
		check(t, s.save(nameOf([]byte("world"), "Ada"), saved, noPause))
		c, damaged, unreadable := s.load(nameOf([]byte("world"), "ada"), noPause)
		check(t, errors.Join(damaged, unreadable))
		if !maps.EqualFunc(c.tiles, saved.tiles, slices.Equal) || !slices.Equal(c.trail, saved.trail) {
			t.Errorf("it has %d tiles and the trail %v", len(c.tiles), c.trail)
		}
		if c.size != saved.size || c.unsaved != [parts]bool{} || saved.unsaved != c.unsaved {
			t.Errorf("it takes %d bytes, and would write %v again", c.size, c.unsaved)
		}
		for _, other := range []string{nameOf([]byte("world"), "bob"), nameOf([]byte("other"), "ada")} {
			if c, _, _ := s.load(other, noPause); len(c.tiles) > 0 {
				t.Error("another chart has its tiles")
			}
		}
	})
}

func TestADamagedPartLosesNoOtherAndIsReplaced(t *testing.T) {
	onEachShelf(t, func(t *testing.T, s *Shelf) {
		name, saved, part := nameOf(nil, "ada"), travelled(), partOf(Pos{})
		check(t, s.save(name, saved, noPause))
		data := saved.encode(part)
		data[len(data)/2] ^= 1
		check(t, s.store.write(name, part, data))
		c, damaged, unreadable := s.load(name, noPause)
		if damaged == nil || unreadable != nil || len(c.tiles) != 1 || len(c.trail) != 2 {
			t.Fatalf("it has %d tiles, with %v and %v", len(c.tiles), damaged, unreadable)
		}
		check(t, s.save(name, c, noPause))
		_, damaged, _ = s.load(name, noPause)
		check(t, damaged)
	})
}

func TestAFullShelfLosesTheChartThatHasGoneUnusedLongest(t *testing.T) {
	onEachShelf(t, func(t *testing.T, s *Shelf) {
		const size = 10_000
		s.allBytes = 2.5 * size
		for i, player := range []string{"ada", "bob", "ada", "cy"} {
			c, name := newChart(), nameOf(nil, player)
			c.put(Pos{}, make([]byte, size))
			check(t, s.save(name, c, noPause))
			if f, ok := s.store.(folder); ok { // a file's time may be too coarse to tell these apart
				check(t, os.Chtimes(f.path(name, partOf(Pos{})), time.Time{}, time.Unix(int64(1000+i), 0)))
			}
		}
		for player, want := range map[string]int{"ada": 1, "bob": 0, "cy": 1} {
			if c, _, _ := s.load(nameOf(nil, player), noPause); len(c.tiles) != want {
				t.Errorf("%s has %d tiles", player, len(c.tiles))
			}
		}
	})
}

func TestMakingRoomLeavesThePlayersOwnFilesAlone(t *testing.T) {
	dir := t.TempDir()
	s, own := InFolder(dir), filepath.Join(dir, "cafe")
	s.allBytes = 0
	check(t, os.Mkdir(own, 0o750))
	check(t, s.save(nameOf(nil, "ada"), travelled(), noPause))
	_, err := os.Stat(own)
	check(t, err)
}

// FuzzDecode seals each input, so that it gets past the check of the part.
func FuzzDecode(f *testing.F) {
	seed := travelled()
	for part := range parts {
		data := seed.encode(part)
		if entries := strings.TrimPrefix(string(data[:len(data)-4]), heading); entries != "" {
			f.Add(uint8(part), []byte(entries))
		}
	}
	f.Fuzz(func(t *testing.T, number uint8, entries []byte) {
		c, again, part := newChart(), newChart(), int(number%parts)
		_ = c.decode(part, entries)
		_ = c.decode(part, sealed(append([]byte(heading), entries...)))
		for pos := range c.tiles {
			(&painter{chart: c}).paint(pos, noPause)
		}
		check(t, again.decode(part, c.encode(part)))
		if !maps.EqualFunc(c.tiles, again.tiles, slices.Equal) || !slices.Equal(c.trail, again.trail) {
			t.Error("what was read does not come back from being saved")
		}
	})
}
