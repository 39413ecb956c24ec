package landmark_test

import (
	"fmt"
	"hash/fnv"
	"strings"
	"testing"

	"terrace.example/terrace/internal/land/landmark"
	"terrace.example/terrace/internal/testkit/golden"
)

// A world keeps only its edits, so what a released version builds must never change.
func TestEveryKindIsBuiltAsItWas(t *testing.T) {
	var text strings.Builder
	w := newWorld(8)
	for _, kind := range landmark.Kinds() {
		for _, l := range examples(t, w, kind, 2) {
			sum := fnv.New64a()
			for level := uint8(0); level <= w.index.FactsOf(l).LastLevel; level++ {
				s, blocks := w.specimen(l, level), uint64(0)
				for _, at := range s.built {
					blocks += uint64(w.land.luck.At(at.X, at.Y, at.Z)) * s.at(at.X, at.Y, at.Z).Digest()
				}
				_, _ = fmt.Fprint(sum, l.Top, l.Hall, blocks, s.chests()) // a hash takes all that it is given
			}
			fmt.Fprintf(&text, "%s %v %016x\n", kind, l.Entrance, sum.Sum64())
		}
	}
	golden.Check(t, "testdata/hashes.txt", text.String())
}
