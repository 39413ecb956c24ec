package schematic

import (
	"strings"
	"testing"

	"terrace.example/terrace/terrain"
)

func TestLuantiRailsJoinIntoOneTrack(t *testing.T) {
	for _, plan := range []string{"###### #....# #....# ######", "####.. #..#.. #..### #....# ######"} {
		rows := strings.Fields(plan)
		var nodes [][3]byte
		for _, place := range strings.Join(rows, "") {
			nodes = append(nodes, [3]byte{byte(strings.IndexRune(".#", place)), 127})
		}
		file := mtsOf(4, len(rows[0]), 1, len(rows), "air carts:rail", nodes...)
		for degrees := 0; degrees < 360; degrees += 90 {
			blocks := blocksOf(must(Read(file, Options{Degrees: degrees})))
			for at, rail := range blocks {
				for way := terrain.North; way <= terrain.West; way++ {
					x, z := way.Step()
					if _, leads := blocks[at.Offset(x, 0, z)]; leads != rail.Info().Links.Has(way) {
						t.Fatalf("%s turned by %d: %v is %v", plan, degrees, at, rail)
					}
				}
			}
		}
	}
}
