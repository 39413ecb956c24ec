package mapping

import (
	"math"

	"terrace.example/terrace/terrain"
)

// luantiWords gives the values of param2 that each word of luanti.txt stands for.
var luantiWords = map[string][]byte{
	"facedir": {0, 1, 2, 3, 20, 21, 22, 23, 4, 12}, // upright, upside down, and lying
	"wall":    {2, 3, 4, 5},
	"floor":   {1},
	"ceiling": {0},
	"flow":    {1, 2, 3, 4, 5, 6, 7, flowFalling | flowDepth},
	"crossed": {3}, // wheat grows in four sheets
}

// ToLuanti returns the node of Minetest Game that is nearest to a block, given the block under it.
func (t *Table) ToLuanti(b, under terrain.Block) (name string, param2 byte) {
	switch {
	case b <= terrain.Keep:
		return "air", 0
	case isDoor(b, true) && isDoor(under, false):
		return LuantiDoorTop, 0
	}
	b = luanti().spelt(b)
	least := math.MaxInt
	for _, s := range luanti().spellings[usual(b)] {
		for _, value := range s.param2s() {
			if distance := BuiltIn().FromLuanti(s.name, value, terrain.Air).distanceTo(b); distance < least {
				name, param2, least = s.name, value, distance
			}
			if least == 0 {
				return name, param2
			}
		}
	}
	return name, param2
}

func isDoor(b terrain.Block, upper bool) bool {
	return b.Shape() == terrain.ShapeDoor && b.Info().Upper == upper
}

// param2s returns the values that a node may be written with.
func (s spelling) param2s() (values []byte) {
	for _, word := range s.words {
		values = append(values, luantiWords[word]...)
	}
	if values == nil {
		return []byte{0}
	}
	return values
}
