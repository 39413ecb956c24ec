package texture

// patterns is by block name, or by what follows the last underscore in one.
var patterns = map[string]pattern{
	"stone": stone, "dirt": grainy, "grass": turf, "moss": moss, "sand": sand, "snow": snow, "gravel": gravel, "sandstone": sandstone,
	"granite": granite, "marble": marble, "slate": slate, "obsidian": obsidian, "clay": clay, "terracotta": clay,
	"ice": ice, "water": water, "ore": ore, "log": bark, "leaves": leaves, "cactus": cactus, "tuft": tuft, "sapling": sapling,
	"poppy": flower, "buttercup": flower, "cornflower": flower,

	"planks": planks, "brick": brick, "stone_brick": ashlar, "sandstone_brick": ashlar, "slab": dressed, "stairs": dressed,
	"cobblestone": cobbles, "mossy_cobblestone": mossyCobbles, "glass": glass, "lamp": lamp, "thatch": thatch, "wool": wool, "block": plate,

	"bookshelf": bookshelf, "workbench": workbench, "furnace": furnace, "chest": chest, "door": door, "torch": torch, "ladder": timber,
	"stand_in": standIn,
}
