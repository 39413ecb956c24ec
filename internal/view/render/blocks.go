package render

import (
	rules "terrace.example/terrace/game"
	"terrace.example/terrace/internal/view/texture"
	"terrace.example/terrace/terrain"
)

// blockTextures keeps a catalogue's textures on the card, with a table of which block has which.
type blockTextures struct {
	gl        GL
	catalogue *rules.Catalogue
	atlas     *texture.Atlas
	kinds     Object
}

// kind is a block's row of uKinds, in terrain.glsl.
type kind struct {
	layers [texture.Sides]texture.Layer
	// colour ends with the block's own light.
	colour [4]uint8
	flags  uint32
}

const (
	kindWater = 1 << iota
	kindFlowing
)

func (t *blockTextures) init(gl GL) {
	t.gl = gl
	newTexture(gl, unitBlocks, glTexture2DArray, glNearestMipmapLinear, glNearest)
	newBufferTexture(gl, unitKinds)
	t.kinds = gl.CreateBuffer()
}

// use uploads a catalogue's textures, unless they are there already.
func (t *blockTextures) use(c *rules.Catalogue) {
	if c == t.catalogue {
		return
	}
	t.catalogue, t.atlas = c, texture.NewAtlas(c)
	t.gl.ActiveTexture(unitBlocks)
	for level, mip := range texture.Mipmaps(t.atlas.Texels, texture.Size) {
		t.gl.TexImage3D(level, texture.Size>>level, t.atlas.Layers(), mip)
	}
	unknown, _ := terrain.BlockNamed("unknown")
	kinds, known := make([]kind, terrain.MaxBlocks), terrain.Block(terrain.BlockCount())
	for b := range terrain.Block(len(kinds)) {
		info := unknown.Info()
		if b < known {
			info = b.Info()
		}
		colour := [4]uint8{info.Colour.R, info.Colour.G, info.Colour.B, 255 / terrain.MaxLight * info.Light}
		k := kind{layers: t.atlas.Block(b), colour: colour}
		if info.Shape == terrain.ShapeLiquid {
			k.flags = kindWater | kindFlowing*uint32(oneIf(info.Flowing))
		}
		kinds[b] = k
	}
	t.gl.ActiveTexture(unitKinds)
	fill(t.gl, glTextureBuffer, t.kinds, kinds, glStaticDraw)
	t.gl.TexBuffer(glRGBA32UI, t.kinds)
}
