package render

import (
	"slices"

	rules "terrace.example/terrace/game"
	"terrace.example/terrace/internal/land/tint"
	"terrace.example/terrace/internal/ops/thread"
	"terrace.example/terrace/internal/view/mesh"
	"terrace.example/terrace/internal/view/texture"
	"terrace.example/terrace/terrain"
)

// blockTextures keeps a catalogue's textures on the card, with a table of which block has which.
type blockTextures struct {
	gl        GL
	catalogue *rules.Catalogue
	atlas     *texture.Atlas
	// stack is how many textures each layer of the array holds. It grows only for a world with very many mods.
	stack int
}

// kind is a block's row of uKinds, in quads.glsl.
type kind struct {
	// layers is those of the west, the east, the bottom and the top. The first two end with the top bits of
	// the north and the south.
	layers [4]texture.Layer
	// colour ends with the block's own light.
	colour [4]uint8
	// flags ends with the rest of the layers of the north and the south.
	flags uint32
}

// A layer has layerBits, of which flagBits fit in a kind's flags. That leaves eight for the flags themselves.
const layerBits, flagBits = 14, 12

// usualLayers is room for the built-in textures and those of most worlds' mods.
const usualLayers = 2048

const _, _ = uint(1<<layerBits - texture.MaxLayers), uint(4 - tint.Kinds)

const (
	kindFlowing = 1 << iota
	kindStirs   // in the wind
	kindGreen   // it lives, so its colour varies from place to place
	kindLeafy
	kindMolten
	kindStacked // a plant that may go on in the block above or below
	kindTint    // the lower of two bits that hold a tint.Kind
)

// kindsEdge is the width of uKinds.
const kindsEdge = 128

// stackFor returns how many textures each layer of the array must hold, for some number of them to fit a driver.
func stackFor(gl GL, textures int) int {
	offered := gl.MaxArrayTextureLayers()
	return (textures + offered - 1) / offered
}

func (t *blockTextures) init(gl GL) {
	t.gl, t.stack = gl, stackFor(gl, usualLayers)
	newTexture(gl, unitBlocks, glTexture2DArray, glNearestMipmapLinear, glNearest)
	newTexture(gl, unitKinds, glTexture2D, glNearest, glNearest)
}

func (t *blockTextures) setFilter(minify Enum) {
	t.gl.ActiveTexture(unitBlocks)
	t.gl.TexParameter(glTexture2DArray, glTextureMinFilter, minify)
}

// use uploads a catalogue's textures, unless they are there already.
func (t *blockTextures) use(c *rules.Catalogue) {
	if c == t.catalogue {
		return
	}
	t.catalogue, t.atlas = c, texture.NewAtlas(c)
	t.gl.ActiveTexture(unitBlocks)
	t.stack = max(t.stack, stackFor(t.gl, t.atlas.Layers()))
	stack := t.stack
	layers := (t.atlas.Layers() + stack - 1) / stack
	texels := make([]byte, layers*stack*4*texture.Size*texture.Size)
	copy(texels, t.atlas.Texels)
	mips := texture.Mipmaps(texels, texture.Size)
	for level, mip := range mips {
		edge := texture.Size >> level
		t.gl.TexImage3D(level, rgba8, edge, edge*stack, layers, mip)
	}
	t.gl.TexParameter(glTexture2DArray, glTextureMaxLevel, Enum(len(mips)-1))
	unknown, _ := terrain.BlockNamed("unknown")
	info := unknown.Info()
	kinds := slices.Repeat([]kind{t.kindOf(unknown, &info)}, terrain.MaxBlocks)
	for b := range terrain.Block(terrain.BlockCount()) {
		info = b.Info()
		kinds[b] = t.kindOf(b, &info)
		if b%kindsEdge == 0 {
			thread.Share()
		}
	}
	t.gl.ActiveTexture(unitKinds)
	t.gl.TexImage2D(0, rgba32UI, kindsEdge, len(kinds)/kindsEdge, bytesOf(kinds))
}

func (t *blockTextures) kindOf(b terrain.Block, info *terrain.BlockInfo) kind {
	c, layers := info.Colour, t.atlas.Block(b)
	k := kind{
		layers: [4]texture.Layer(layers[:]), colour: [4]uint8{c.R, c.G, c.B, 255 / terrain.MaxLight * info.Light},
	}
	for i, layer := range layers[texture.North:] {
		k.layers[i] |= layer >> flagBits << layerBits
		k.flags |= uint32(layer%(1<<flagBits)) << (32 - (2-i)*flagBits)
	}
	k.flags |= kindTint * uint32(tint.KindOf(b))
	leafy, lives := info.Shape == terrain.ShapeFoliage, info.Material == terrain.MaterialPlant
	if info.Flowing {
		k.flags |= kindFlowing
	}
	if mesh.IsLava(b) {
		k.flags |= kindMolten
	}
	if info.Shape == terrain.ShapePlant && isStacked(t.atlas, info, layers[texture.South]) {
		k.flags |= kindStacked
	}
	if leafy {
		k.flags |= kindLeafy
	}
	if leafy && t.atlas.HasHoles(layers[texture.South]) {
		k.flags |= kindStirs
	}
	if (lives || info.Material == terrain.MaterialSoil) && c.G > max(c.R, c.B) {
		k.flags |= kindGreen
	}
	return k
}

// isStacked reports whether a plant is the top of a tall one, or has a picture that reaches the top of its block.
func isStacked(atlas *texture.Atlas, plant *terrain.BlockInfo, picture texture.Layer) bool {
	for x := range texture.Size {
		if atlas.Shown(picture, x, 0) {
			return true
		}
	}
	return plant.Upper
}
