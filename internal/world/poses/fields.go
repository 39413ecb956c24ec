package poses

import (
	"strings"
	"sync"

	"terrace.example/terrace/terrain"
)

// ripeStage is the Count of a crop that is ready.
const ripeStage = 4

var tilledSoil = listed("tilled_soil")

// tillable is the soils that a hoe works.
var tillable = sync.OnceValue(func() map[terrain.Block]bool {
	soils := map[terrain.Block]bool{}
	for name := range strings.FieldsSeq("dirt grass dry_grass coarse_dirt path forest_floor mould mud moss pale_moss") {
		soils[listed(name)] = true
	}
	return soils
})

// seedlings gives the first stage of the crop that each item sows, by the item's ID.
var seedlings = sync.OnceValue(func() map[string]terrain.Block {
	return map[string]terrain.Block{
		"grain":                      listed("wheat:1"),
		terrain.OwnPrefix + "carrot": listed("carrots:1"),
		terrain.OwnPrefix + "potato": listed("potatoes:1"),
		terrain.OwnPrefix + "beet":   listed("beets:1"),
	}
})

// IsTilled reports whether a block is tilled soil, wet or dry.
func IsTilled(b terrain.Block) bool { return Alike(b, tilledSoil) }

// IsBare reports whether a block leaves the ground under it open, as air and wild grass do.
func IsBare(b terrain.Block) bool { return b.Has(terrain.Replaceable) && b.Liquid() == terrain.Air }

// Tilled returns what a hoe makes, if it is aimed at soil or at the wild grass on it. The soil is dry.
func Tilled(aimed terrain.BlockPos, blocks Blocks) (Part, bool) {
	if block, _ := blocks(aimed); IsBare(block) {
		aimed = aimed.Offset(0, -1, 0)
	}
	soil, _ := blocks(aimed)
	above, known := blocks(aimed.Offset(0, 1, 0))
	return Part{aimed, tilledSoil}, tillable()[soil] && known && IsBare(above)
}

// Sown returns the crop that an item sows, if it is aimed at tilled soil or at the empty place above that.
func Sown(item string, aimed terrain.BlockPos, blocks Blocks) (Part, bool) {
	if block, _ := blocks(aimed); IsTilled(block) {
		aimed = aimed.Offset(0, 1, 0)
	}
	seedling, isSeed := seedlings()[item]
	old, known := blocks(aimed)
	soil, _ := blocks(aimed.Offset(0, -1, 0))
	return Part{aimed, seedling}, isSeed && known && IsBare(old) && IsTilled(soil)
}

// Seedling returns the first stage of a crop.
func Seedling(crop terrain.Block) terrain.Block { return reposed(crop, terrain.Pose{Count: 1}) }

// Ripened returns a crop some stages on, or ripe if it has fewer to go.
func Ripened(crop terrain.Block, stages uint64) terrain.Block {
	return reposed(crop, terrain.Pose{Count: uint8(min(uint64(crop.Info().Count)+stages, ripeStage))})
}
