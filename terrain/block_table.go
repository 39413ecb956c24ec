package terrain

import (
	"image/color"
	"slices"
	"strconv"
	"strings"

	"github.com/zeebo/xxh3"
)

func extent(x0, y0, z0, x1, y1, z1 uint8) Extent {
	return Extent{[3]uint8{x0, y0, z0}, [3]uint8{x1, y1, z1}}
}

var wholeBlock = []Extent{extent(0, 0, 0, 16, 16, 16)}

// row returns a block that takes all of its space, or none.
func row(name string, shape Shape, material Material, rgb uint32) BlockInfo {
	colour := color.RGBA{uint8(rgb >> 16), uint8(rgb >> 8), uint8(rgb), 255}
	info := BlockInfo{Name: name, Shape: shape, Material: material, Colour: colour}
	switch shape {
	case ShapeCube, ShapeFoliage, ShapePane:
		info.Collision, info.Boxes = wholeBlock, wholeBlock
	case ShapePlant:
		info.Boxes = []Extent{extent(2, 0, 2, 14, 13, 14)}
		info = info.does("attached")
	default:
	}
	return info
}

func cube(name string, material Material, rgb uint32) BlockInfo {
	return row(name, ShapeCube, material, rgb)
}

func foliage(name string, rgb uint32) BlockInfo { return row(name, ShapeFoliage, MaterialPlant, rgb) }

func plant(name string, rgb uint32) BlockInfo { return row(name, ShapePlant, MaterialPlant, rgb) }

func (i BlockInfo) lit(light uint8) BlockInfo {
	i.Light = light
	return i
}

// is returns the row with more traits.
func (i BlockInfo) is(traits Traits) BlockInfo {
	i.Traits |= traits
	return i
}

// does returns the row with one more behaviour, which a file in internal/world/blocks defines.
func (i BlockInfo) does(behaviour string) BlockInfo {
	i.Behaviours = append(slices.Clip(i.Behaviours), behaviour)
	return i
}

func liquid(state string, level uint8, flowing bool, rgb uint32) BlockInfo {
	info := row("water", ShapeLiquid, MaterialWater, rgb).is(Replaceable).does("flowing")
	info.State, info.Level, info.Flowing = state, level, flowing
	return info
}

// posed returns the row in a pose. The boxes are given as if it faced north.
func (i BlockInfo) posed(pose Pose, boxes ...Extent) BlockInfo {
	i.Pose, i.Boxes = pose, slices.Clone(boxes)
	for turn := North; turn < pose.Facing; turn++ {
		for n, e := range i.Boxes {
			i.Boxes[n] = extent(16-e.Max[2], e.Min[1], e.Min[0], 16-e.Min[2], e.Max[1], e.Max[0])
		}
	}
	if i.Shape != ShapeTorch && i.Shape != ShapeLadder {
		i.Collision = i.Boxes
	}
	var words []string
	if pose.Facing > North || pose.Facing == North && i.Shape == ShapeTorch {
		words = append(words, pose.Facing.String())
	}
	if pose.Open {
		words = append(words, "open")
	}
	if pose.Upper {
		words = append(words, "upper")
	}
	i.State = strings.Join(words, ",")
	return i
}

// facings returns the row facing each way.
func (i BlockInfo) facings(pose Pose, boxes ...Extent) (rows []BlockInfo) {
	for pose.Facing = North; pose.Facing <= West; pose.Facing++ {
		rows = append(rows, i.posed(pose, boxes...))
	}
	return rows
}

var lowerHalf = extent(0, 0, 0, 16, 8, 16)

// cuts returns the slabs and the stairs of one stuff.
func cuts(prefix string, material Material, rgb uint32) []BlockInfo {
	slab := row(prefix+"slab", ShapeSlab, material, rgb)
	stairs := row(prefix+"stairs", ShapeStairs, material, rgb)
	slabs := []BlockInfo{slab.posed(Pose{}, lowerHalf), slab.posed(Pose{Upper: true}, extent(0, 8, 0, 16, 16, 16))}
	return append(slabs, stairs.facings(Pose{}, lowerHalf, extent(0, 8, 0, 16, 16, 8))...)
}

func fittings() []BlockInfo {
	shut, open := extent(0, 0, 13, 16, 16, 16), extent(0, 0, 0, 3, 16, 16)
	door := row("door", ShapeDoor, MaterialWood, 0xa47c48).is(Usable).does("hinged").does("tall")
	ladder := row("ladder", ShapeLadder, MaterialWood, 0x9c7745).is(Climbable).does("attached")
	torch := row("torch", ShapeTorch, MaterialWood, 0xffc560).lit(MaxLight - 1).does("attached")
	return slices.Concat(
		door.facings(Pose{}, shut), door.facings(Pose{Upper: true}, shut),
		door.facings(Pose{Open: true}, open), door.facings(Pose{Open: true, Upper: true}, open),
		[]BlockInfo{torch.posed(Pose{}, extent(7, 0, 7, 9, 10, 9))},
		torch.facings(Pose{}, extent(7, 3, 14, 9, 13, 16)),
		ladder.facings(Pose{}, extent(0, 0, 15, 16, 16, 16)),
	)
}

func streams() []BlockInfo {
	rows := []BlockInfo{liquid("falling", FullLevel, true, 0x3f8cab)}
	for level := uint8(1); level < FullLevel; level++ {
		rows = append(rows, liquid(strconv.Itoa(int(level)), level, true, 0x3f8cab))
	}
	return rows
}

// plainBlocks are those with no pose but water's.
var plainBlocks = []BlockInfo{
	row("air", ShapeNone, MaterialStone, 0).is(Replaceable),
	row("keep", ShapeNone, MaterialStone, 0),
	cube("stone", MaterialStone, 0x85837f),
	cube("dirt", MaterialSoil, 0x8f6b47),
	cube("grass", MaterialSoil, 0x6c9e42),
	cube("sand", MaterialSand, 0xdfcb94).does("falling"),
	cube("snow", MaterialSnow, 0xf0f4f8),
	liquid("", FullLevel, false, 0x25609a),
	liquid("shallow", FullLevel, false, 0x3f8cab),
	cube("log", MaterialWood, 0x664b2e),
	foliage("leaves", 0x447f34),
	cube("planks", MaterialWood, 0xb58d56),
	row("glass", ShapePane, MaterialGlass, 0xbfdce6),
	cube("brick", MaterialStone, 0xa85843),
	cube("lamp", MaterialGlass, 0xffdf94).lit(MaxLight),
	cube("coal_ore", MaterialStone, 0x6f6d6a),
	cube("iron_ore", MaterialStone, 0x93867b),
	cube("copper_ore", MaterialStone, 0x7b8d82),
	cube("gold_ore", MaterialStone, 0x9a8f72),
	cube("gravel", MaterialSand, 0x908a80).does("falling"),
	cube("sandstone", MaterialStone, 0xcb9f68),
	cube("dry_grass", MaterialSoil, 0x9fa950),
	cube("birch_log", MaterialWood, 0xcfcbbd),
	foliage("birch_leaves", 0x62913a),
	foliage("spruce_leaves", 0x336643),
	foliage("maple_leaves", 0xb8702c),
	foliage("acacia_leaves", 0x6d8531),
	foliage("cactus", 0x4f8a45),
	plant("tuft", 0x6a9c40).is(Replaceable),
	plant("dry_tuft", 0xa8ab55).is(Replaceable),
	plant("poppy", 0xd23a2e),
	plant("buttercup", 0xf2cf35),
	plant("cornflower", 0x5a7fe0),
	plant("sapling", 0x4f9a3a).does("growing"),
	cube("cobblestone", MaterialStone, 0x787672),
	cube("mossy_cobblestone", MaterialStone, 0x687a58),
	cube("stone_brick", MaterialStone, 0x8d8b86),
	cube("sandstone_brick", MaterialStone, 0xd3ad76),
	cube("granite", MaterialStone, 0x9d7060),
	cube("marble", MaterialStone, 0xe4e1da),
	cube("slate", MaterialStone, 0x4d515a),
	cube("obsidian", MaterialStone, 0x221c30),
	cube("terracotta", MaterialStone, 0xb06a48),
	cube("clay", MaterialSoil, 0xa2a6b0),
	cube("moss", MaterialSoil, 0x56792f),
	cube("red_sand", MaterialSand, 0xc27438).does("falling"),
	cube("ice", MaterialGlass, 0xa5c8f0),
	cube("birch_planks", MaterialWood, 0xd6c28c),
	cube("dark_planks", MaterialWood, 0x5e4228),
	cube("bookshelf", MaterialWood, 0x96703f),
	cube("thatch", MaterialPlant, 0xc4a63e),
	cube("coal_block", MaterialStone, 0x28282a),
	cube("iron_block", MaterialMetal, 0xd4d5d6),
	cube("copper_block", MaterialMetal, 0xc4734e),
	cube("gold_block", MaterialMetal, 0xf0ca40),
	cube("workbench", MaterialWood, 0xa8804c),
	cube("furnace", MaterialStone, 0x6c6a67),
	cube("chest", MaterialWood, 0xa06e30).is(Usable | Container).does("storing"),
	cube("wool", MaterialCloth, 0xeceae4),
	cube("light_grey_wool", MaterialCloth, 0xa0a09a),
	cube("grey_wool", MaterialCloth, 0x4e5256),
	cube("black_wool", MaterialCloth, 0x1e1e22),
	cube("brown_wool", MaterialCloth, 0x74492a),
	cube("red_wool", MaterialCloth, 0xb02e26),
	cube("orange_wool", MaterialCloth, 0xee7a1a),
	cube("yellow_wool", MaterialCloth, 0xf5c92c),
	cube("lime_wool", MaterialCloth, 0x76bb22),
	cube("green_wool", MaterialCloth, 0x4a7024),
	cube("cyan_wool", MaterialCloth, 0x1a8e96),
	cube("light_blue_wool", MaterialCloth, 0x4ab0dc),
	cube("blue_wool", MaterialCloth, 0x3440a2),
	cube("purple_wool", MaterialCloth, 0x7a2eac),
	cube("magenta_wool", MaterialCloth, 0xc048b6),
	cube("pink_wool", MaterialCloth, 0xee92b0),
	cube("stand_in", MaterialStone, 0xe060c0),
}

// blocks is the built-in rows, and then the spare ones. A row never changes once it is in use. It is
// filled in place, so that the rows that are not in use take no memory.
var blocks [MaxBlocks]BlockInfo

var (
	// builtIn is the rows that every process has.
	builtIn = func() []BlockInfo {
		rows := slices.Concat(
			plainBlocks, []BlockInfo{unknownRow("unknown")}, streams(), fittings(),
			cuts("", MaterialStone, 0xa3a19c),
			cuts("planks_", MaterialWood, 0xb58d56),
			cuts("cobblestone_", MaterialStone, 0x787672),
			cuts("brick_", MaterialStone, 0xa85843),
			cuts("sandstone_", MaterialStone, 0xcb9f68),
			paints(),
		)
		for i := range rows {
			rows[i].digest = xxh3.HashString(rows[i].fullName())
		}
		return blocks[:copy(blocks[:], rows)]
	}()

	blocksByName, blocksByPose = func() (map[string]Block, map[posedName]Block) {
		names, poses := map[string]Block{}, map[posedName]Block{}
		for i, info := range slices.Backward(builtIn) { // so the first row of a pose wins
			names[info.fullName()], poses[posedName{info.Name, info.Pose}] = Block(i), Block(i)
		}
		return names, poses
	}()
)

type posedName struct {
	name string
	pose Pose
}
