package bitplane

import (
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"
)

// sample is a cell's planes, and the same indices one by one.
type sample struct {
	planes  []Mask
	indices [Columns][Size]int
	count   int
	random  *rand.Rand
}

// newSample returns columns of runs. Most are a neighbour, slid, and the higher half of the indices is mostly absent.
func newSample(count int) *sample {
	s := &sample{planes: make([]Mask, bits.Len(uint(count-1))), count: count, random: rand.New(rand.NewPCG(1, 2))}
	for i := range s.indices {
		from, by := i-[]int{1, Size, Columns}[s.random.IntN(3)], s.random.IntN(19)-9
		index := 0
		for y := range Size {
			if from >= 0 {
				index = s.indices[from][min(max(y-by, 0), Size-1)]
			} else if s.random.IntN(8) == 0 {
				index = s.random.IntN(count/2 + 1)
			}
			s.indices[i][y] = index % count
		}
	}
	s.indices[Columns-1][Size-1] = count - 1
	for p := range s.planes {
		s.planes[p] = *s.where(func(index int) bool { return index>>p&1 == 1 })
	}
	return s
}

func (s *sample) where(match func(index int) bool) *Mask {
	var m Mask
	for i := range s.indices {
		for y, index := range &s.indices[i] {
			if match(index) {
				m[i] |= 1 << y
			}
		}
	}
	return &m
}

// inEveryWay runs a test on palettes of many sizes, with the assembly and without.
func inEveryWay(t *testing.T, test func(t *testing.T, s *sample)) {
	hasAssembly := vector
	defer func() { vector = hasAssembly }()
	for name, way := range map[string]bool{"portable": false, "fastest": hasAssembly} {
		vector = way
		t.Run(name, func(t *testing.T) {
			for _, count := range []int{1, 2, 3, 7, 16, 21, 50, 300} {
				test(t, newSample(count))
			}
		})
	}
}

func TestFindAndSelectGiveTheBlocksOfTheirIndices(t *testing.T) {
	inEveryWay(t, func(t *testing.T, s *sample) {
		got := full
		for _, index := range []int{0, s.count / 3, s.count - 1} {
			Find(&got, s.planes, index)
			if got != *s.where(func(i int) bool { return i == index }) {
				t.Errorf("of %d indices, %d was not found", s.count, index)
			}
		}
		for _, share := range []float64{0, 0.2, 0.5, 0.8, 1} {
			wanted := make([]bool, s.count)
			for i := range wanted {
				wanted[i] = s.random.Float64() < share
			}
			Select(&got, s.planes, wanted)
			if got != *s.where(func(i int) bool { return wanted[i] }) {
				t.Errorf("%v selected other blocks", wanted)
			}
		}
	})
}

func TestSplitVisitsOnlyTheIndicesThatArePresent(t *testing.T) {
	inEveryWay(t, func(t *testing.T, s *sample) {
		for _, within := range []*Mask{nil, {5: 0xff00, Columns - 1: 1 << 31}} {
			want, got := make([]Mask, s.count), make([]Mask, s.count)
			for i := range Columns * Size {
				if column, y := i/Size, i%Size; within == nil || within[column]>>y&1 == 1 {
					want[s.indices[column][y]][column] |= 1 << y
				}
			}
			new(Splitter).Split(within, s.planes, s.count, func(index int, found *Mask) {
				if *found == (Mask{}) || got[index] != (Mask{}) {
					t.Errorf("of %d indices, %d was visited needlessly", s.count, index)
				}
				got[index] = *found
			})
			if !slices.Equal(got, want) {
				t.Errorf("%d indices were split wrongly", s.count)
			}
		}
	})
}

func TestFillChangesOnlyItsSet(t *testing.T) {
	inEveryWay(t, func(t *testing.T, s *sample) {
		index := s.count * 2 / 3
		Fill(s.planes, s.where(func(i int) bool { return i%3 == 1 }), uint32(index))
		for p := range s.planes {
			if s.planes[p] != *s.where(func(i int) bool { return []int{i, index, i}[i%3]>>p&1 == 1 }) {
				t.Errorf("of %d indices, plane %d is wrong", s.count, p)
			}
		}
	})
}

func TestCountAndEmptyColumnsSeeEveryBlock(t *testing.T) {
	inEveryWay(t, func(t *testing.T, s *sample) {
		for _, m := range append(s.planes, full, Mask{}) {
			count, empty := 0, [Size]uint32{}
			for i, column := range &m {
				count += bits.OnesCount32(column)
				if column == 0 {
					empty[i/Size] |= 1 << (i % Size)
				}
			}
			if Count(&m) != count || EmptyColumns(&m) != empty {
				t.Fatalf("got %d and %x, want %d and %x", Count(&m), EmptyColumns(&m), count, empty)
			}
		}
	})
}

// slide is the definition of what Slides gives for one column.
func (s *sample) slide(changes *Mask, from, to int) int32 {
	if from < 0 {
		return NoSlide
	}
	by := bits.Len32(changes[to]) - bits.Len32(changes[from])
	for y, index := range &s.indices[to] {
		if max(by, -by) > MaxSlide || index != s.indices[from][min(max(y-by, 0), Size-1)] {
			return NoSlide
		}
	}
	return int32(by + MaxSlide)
}

func TestSlidesFindsTheColumnsThatRepeatANeighbour(t *testing.T) {
	inEveryWay(t, func(t *testing.T, s *sample) {
		changes := full
		Changes(&changes, s.planes)
		for i := range Columns * Size {
			column, y := &s.indices[i/Size], i%Size
			if changed := changes[i/Size]>>y&1 == 1; changed != (y > 0 && column[y] != column[y-1]) {
				t.Fatalf("of %d indices, the change at block %d is wrong", s.count, i)
			}
		}
		for _, back := range []int{1, Size} {
			var slides [Columns]int32
			Slides(&slides, s.planes, &changes, back)
			for i, got := range &slides {
				if want := s.slide(&changes, i-back, i); got != want {
					t.Fatalf("of %d indices, column %d from %d back: got %d, want %d", s.count, i, back, got, want)
				}
			}
		}
	})
}
