package terrain_test

import (
	"fmt"
	"testing"

	"github.com/zeebo/xxh3"

	"terrace.example/terrace/terrain"
)

// Replays rely on a sapling growing into the same tree in every release.
func TestTreesKeepTheirShapes(t *testing.T) {
	const want = 0xae2a0ff566b26e69
	foot, hash := terrain.BlockPos{X: -3, Y: 70, Z: 5}, xxh3.New()
	for i := range uint64(200) {
		for at, block := range terrain.Tree(foot, i*0x101+i/4) {
			_, _ = fmt.Fprintln(hash, at, block)
		}
	}
	if got := hash.Sum64(); got != want {
		t.Errorf("the trees' hash is %#x, want %#x", got, uint64(want))
	}
}
