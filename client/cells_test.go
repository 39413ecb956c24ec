package client

import (
	"testing"

	"pgregory.net/rapid"

	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

func TestCellEndsAsTheServersHoweverTheTwoStreamsInterleave(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		// The server sends the cell after every edit. Only a small edit is also told block by block.
		var control []*protocol.BlockChanged
		truth := new(terrain.Cell)
		versions := []*protocol.CellData{{Cell: truth.Pack()}}
		for i := range rapid.IntRange(1, 5).Draw(t, "edits") {
			revision, small := protocol.Revision(i+1), rapid.Bool().Draw(t, "small")
			block := terrain.Paint(uint8(i))
			for x := range rapid.IntRange(1, 2).Draw(t, "blocks") {
				truth.Set(x, 0, 0, block)
				if small {
					at := terrain.BlockPos{X: int32(x)}
					control = append(control, &protocol.BlockChanged{Revision: revision, At: at, Block: block})
				}
			}
			versions = append(versions, &protocol.CellData{Revision: revision, Cell: truth.Pack()})
		}

		w := cells{held: map[terrain.CellPos]*held{}}
		for len(control)+len(versions) > 0 {
			if len(versions) == 0 || len(control) > 0 && rapid.Bool().Draw(t, "control first") {
				w.change(control[0])
				control = control[1:]
			} else {
				w.put(versions[0], nil)
				versions = versions[1:]
			}
		}
		for x := range 2 {
			if got, want := w.cell(terrain.CellPos{}).At(x, 0, 0), truth.At(x, 0, 0); got != want {
				t.Fatalf("block %d is %v, and the server has %v", x, got, want)
			}
		}
	})
}
