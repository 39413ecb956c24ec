package texture

import "strings"

// patterns is by block name, or by what follows the last underscore in one.
var patterns = map[string]pattern{
	"stone": stone, "dirt": grainy, "grass": turf, "moss": moss, "sand": sand, "snow": snow, "gravel": gravel,
	"sandstone": sandstone, "granite": granite, "marble": marble, "slate": slate, "obsidian": obsidian,
	"clay": clay, "terracotta": clay, "ice": ice, "water": water, "ore": ore,

	"log": bark, "leaves": leaves, "cactus": cactus, "tuft": tuft, "sapling": sapling,
	"poppy": flower, "buttercup": flower, "cornflower": flower,

	"planks": planks, "brick": brick, "stone_brick": ashlar, "sandstone_brick": ashlar,
	"slab": dressed, "stairs": dressed, "cobblestone": cobbles, "mossy_cobblestone": mossyCobbles,
	"glass": glass, "lamp": lamp, "thatch": thatch, "wool": wool, "block": plate,

	"bookshelf": bookshelf, "workbench": workbench, "furnace": furnace, "chest": chest,
	"door": door, "torch": torch, "ladder": timber, "stand_in": standIn,
}

// ownTop holds the last words of the names whose top is another colour than their block.
var ownTop = map[string]bool{"log": true}

// lastWord returns what follows the last underscore in a name, or else all of it.
func lastWord(name string) string { return name[strings.LastIndex(name, "_")+1:] }
