package landmark_test

import (
	"testing"

	"terrace.example/terrace/internal/land/canvas"
	"terrace.example/terrace/internal/land/landmark"
	"terrace.example/terrace/terrain"
)

func TestOutlinesHoldFromLevelToLevel(t *testing.T) {
	w := newWorld(2)
	for _, kind := range landmark.Kinds() {
		t.Run(kind, func(t *testing.T) {
			for _, l := range examples(t, w, kind, (*specimens+1)/2) {
				for level := uint8(1); level <= w.index.FactsOf(l).LastLevel; level++ {
					w.specimen(l, level).checkOutline(t)
				}
			}
		})
	}
}

// lastLit has the coarsest level at which each kind that is always lit must glow.
var lastLit = map[string]uint8{"village": 4, "castle": 6, "lighthouse": 5, "temple": 4, "spire": 6}

func (s *specimen) checkOutline(t *testing.T) {
	size, highest, lit := int32(1)<<s.level, canvas.BlockPos{Y: -1 << 20}, false
	for _, at := range s.built {
		b := s.at(at.X, at.Y, at.Z)
		if b == terrain.Air {
			continue
		}
		if b.Shape() != terrain.ShapeCube && b.Shape() != terrain.ShapePane && b.Shape() != terrain.ShapeFoliage &&
			b.Shape() != terrain.ShapeLiquid {
			s.fault(t, at, "is not a cube")
		}
		isSail := s.Kind == "windmill" && s.level == 2
		if s.level > 1 && !isSail && !s.at(at.X, at.Y-1, at.Z).Solid() {
			s.fault(t, at, "floats")
		}
		if at.Y > highest.Y {
			highest = at
		}
		for _, side := range sides {
			next := moved(at, side)
			lit = lit || b.Info().Light > 0 && !s.at(next.X, next.Y, next.Z).StopsLight()
		}
	}
	if height := s.Top.Y - s.Middle.Y; height >= 25 || height >= size {
		if off := (highest.Y+1)*size - s.Top.Y; max(off, -off) > 2*size+6 {
			s.fault(t, highest, "is its highest block, and far from its true top")
		}
	}
	if !lit && s.level <= lastLit[s.Kind] {
		s.fault(t, highest, "is the top of something with no light")
	}
}

func TestNothingIsInTheCoarsestLevels(t *testing.T) {
	if landmark.NewIndex(1, nil).In(canvas.ColumnPos{LOD: 7}) != nil {
		t.Error("level 7 has a group")
	}
}
