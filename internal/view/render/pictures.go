package render

import (
	"github.com/go-gl/gl/v4.1-core/gl"

	rules "terrace.example/terrace/game"
	"terrace.example/terrace/internal/view/texture"
	"terrace.example/terrace/terrain"
)

// pictures keeps a catalogue's textures on the card, with a table of which block has which.
type pictures struct {
	catalogue *rules.Catalogue
	atlas     *texture.Atlas
	kinds     uint32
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

func (p *pictures) init() {
	newTexture(unitBlocks, gl.TEXTURE_2D_ARRAY, gl.NEAREST_MIPMAP_LINEAR, gl.NEAREST)
	newTexture(unitKinds, gl.TEXTURE_BUFFER, 0, 0)
	p.kinds = generate(gl.GenBuffers)
}

// use does nothing unless the catalogue is another than last time.
func (p *pictures) use(c *rules.Catalogue) {
	if c == p.catalogue {
		return
	}
	p.catalogue, p.atlas = c, texture.NewAtlas(c)
	gl.ActiveTexture(gl.TEXTURE0 + unitBlocks)
	for level, mip := range texture.Mipmaps(p.atlas.Texels, texture.Size) {
		edge := int32(texture.Size >> level)
		gl.TexImage3D(gl.TEXTURE_2D_ARRAY, int32(level), gl.RGBA8, edge, edge, int32(p.atlas.Layers()), 0, gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(mip))
	}
	unknown, _ := terrain.BlockNamed("unknown")
	kinds, known := make([]kind, terrain.MaxBlocks), terrain.Block(terrain.BlockCount())
	for b := range terrain.Block(len(kinds)) {
		info := unknown.Info()
		if b < known {
			info = b.Info()
		}
		k := kind{layers: p.atlas.Block(b), colour: [4]uint8{info.Colour.R, info.Colour.G, info.Colour.B, 255 / terrain.MaxLight * info.Light}}
		if info.Shape == terrain.ShapeLiquid {
			k.flags = kindWater | kindFlowing*uint32(oneIf(info.Flowing))
		}
		kinds[b] = k
	}
	gl.ActiveTexture(gl.TEXTURE0 + unitKinds)
	fill(gl.TEXTURE_BUFFER, p.kinds, kinds, gl.STATIC_DRAW)
	gl.TexBuffer(gl.TEXTURE_BUFFER, gl.RGBA32UI, p.kinds)
}
