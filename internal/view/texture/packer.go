package texture

import (
	"bytes"
	"hash/maphash"
	"image"

	"terrace.example/terrace/game"
	"terrace.example/terrace/terrain"
)

// packer adds layers to an atlas. It draws no swatch twice, and keeps no picture twice.
type packer struct {
	atlas     *Atlas
	seed      maphash.Seed
	byHash    map[uint64]Layer
	bySwatch  map[swatch]Layer
	byCutting map[cutting]Layer
}

func newPacker(a *Atlas) *packer {
	p := &packer{atlas: a, seed: maphash.MakeSeed(), byHash: map[uint64]Layer{}, bySwatch: map[swatch]Layer{}}
	p.byCutting = map[cutting]Layer{}
	for layer := range Layer(a.Layers()) {
		p.byHash[maphash.Bytes(p.seed, a.layer(layer))] = layer
	}
	return p
}

func (a *Atlas) layer(layer Layer) []byte { return a.Texels[int(layer)*layerBytes:][:layerBytes] }

func (p *packer) add(picture *image.NRGBA) Layer {
	hash := maphash.Bytes(p.seed, picture.Pix)
	layer, ok := p.byHash[hash]
	if !ok || !bytes.Equal(p.atlas.layer(layer), picture.Pix) {
		layer = Layer(p.atlas.Layers())
		p.byHash[hash] = layer
		p.atlas.Texels = append(p.atlas.Texels, picture.Pix...)
	}
	return layer
}

// block returns the layers of a block that is no mod's.
func (p *packer) block(b terrain.Block) (layers [Sides]Layer) {
	info := b.Info()
	if coat, ok := mainCoat(&info); ok {
		info = coat.Info()
	}
	f := finishOf(b, &info)
	var last swatch
	for side := range Sides {
		s := f.swatch(&info, side)
		if side > 0 && s == last {
			layers[side] = layers[side-1]
			continue
		}
		layer, drawn := p.bySwatch[s]
		if !drawn {
			layer = p.add(f.draw(s))
			p.bySwatch[s] = layer
		}
		layers[side], last = layer, s
	}
	return layers
}

// mainCoat returns the coat of the largest piece, if a block has no piece in a texture of its own. Its dust has that.
func mainCoat(info *terrain.BlockInfo) (terrain.Block, bool) {
	coat, most := "", 0
	for _, piece := range info.Model {
		if piece.Coat == "" {
			return terrain.Air, false
		}
		volume := 1
		for axis := range piece.Min {
			volume *= int(piece.Max[axis] - piece.Min[axis])
		}
		if volume > most {
			coat, most = piece.Coat, volume
		}
	}
	if coat == "" {
		return terrain.Air, false
	}
	return terrain.BlockNamed(coat)
}

// addSprite gives an item its flat picture, if it has one and there is room.
func (p *packer) addSprite(c *game.Catalogue, item *game.Item) {
	if p.atlas.Layers() == MaxLayers {
		return
	}
	if picture := sprite(c, item); picture != nil {
		p.atlas.sprites[item.Name] = p.add(picture)
	}
}
