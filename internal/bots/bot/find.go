package bot

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"terrace.example/terrace/internal/bots/pathfind"
	"terrace.example/terrace/terrain"
)

// The bounds of a find. The largest looks at a million blocks.
const (
	usualFindRadius, maxFindRadius = 32, 64
	usualFound, maxFound           = 64, 1024
)

// search is a look for blocks around a place.
type search struct {
	from          terrain.BlockPos
	radius, count int
	wanted        func(terrain.Block) bool
}

func find(o *order) error {
	s := search{
		from:   o.client.Self().Confirmed.Pos.Block(),
		radius: cmp.Or(o.Radius, usualFindRadius),
		count:  *cmp.Or(o.Count, new(usualFound)),
	}
	switch {
	case o.Block == "":
		return errors.New(`find needs a "block", such as "log"`)
	case s.radius < 1 || s.radius > maxFindRadius:
		return fmt.Errorf(`find's "radius" is from 1 to %d`, maxFindRadius)
	case s.count < 1 || s.count > maxFound:
		return fmt.Errorf(`find's "count" is from 1 to %d`, maxFound)
	}
	catalogue := o.client.Game().Catalogue
	block, err := catalogue.BlockNamed(o.Block)
	if err != nil {
		return err
	}
	s.wanted = func(b terrain.Block) bool { return b == block }
	if stated := strings.Contains(strings.TrimPrefix(strings.ToLower(o.Block), terrain.OwnPrefix), ":"); !stated {
		item := block.Item()
		s.wanted = remembered(func(b terrain.Block) bool { return b.Item() == item })
	}
	o.tell(Event{Found: s.run(o.legs.blocks)}, nil)
	return nil
}

// remembered returns a test that asks another only once about each block.
func remembered(test func(terrain.Block) bool) func(terrain.Block) bool {
	var asked, passed [terrain.MaxBlocks]bool
	return func(b terrain.Block) bool {
		if !asked[b] {
			asked[b], passed[b] = true, test(b)
		}
		return passed[b]
	}
}

// run returns the nearest places of the wanted blocks, nearest first. It never returns nil.
func (s *search) run(blocks pathfind.Blocks) [][3]int32 {
	var found []terrain.BlockPos
	// Each pass takes in a larger ball, so that a common block is not sought far away.
	for inner, outer := -1, min(8, s.radius); inner < s.radius && len(found) < s.count; {
		found = s.appendShell(found, blocks, inner, outer)
		inner, outer = outer, min(outer+8, s.radius)
	}
	slices.SortStableFunc(found, func(a, b terrain.BlockPos) int { return s.squared(a) - s.squared(b) })
	nearest := [][3]int32{}
	for _, at := range found[:min(len(found), s.count)] {
		nearest = append(nearest, triple(at))
	}
	return nearest
}

// appendShell appends the wanted places that are more than inner metres away, and at most outer.
func (s *search) appendShell(found []terrain.BlockPos, blocks pathfind.Blocks, inner, outer int) []terrain.BlockPos {
	edge := int32(outer)
	for y := -edge; y <= edge; y++ {
		for z := -edge; z <= edge; z++ {
			for x := -edge; x <= edge; x++ {
				at := s.from.Offset(x, y, z)
				if d := s.squared(at); d > outer*outer || inner >= 0 && d <= inner*inner {
					continue
				}
				if b, known := blocks(at); known && s.wanted(b) {
					found = append(found, at)
				}
			}
		}
	}
	return found
}

// squared returns the square of a place's distance.
func (s *search) squared(at terrain.BlockPos) int {
	x, y, z := int(at.X-s.from.X), int(at.Y-s.from.Y), int(at.Z-s.from.Z)
	return x*x + y*y + z*z
}
