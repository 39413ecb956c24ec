package texture

import (
	"image"
	"maps"
	"slices"
	"sync"

	"terrace.example/terrace/game"
	"terrace.example/terrace/terrain"
)

// Layer is a texture's place in an [Atlas].
type Layer uint16

// Atlas is every texture of one world, each once. It never changes.
type Atlas struct {
	// Texels is the layers one after another, in RGBA.
	Texels  []byte
	layers  map[string]Layer // by their texels
	blocks  map[terrain.Block][Sides]Layer
	sprites map[string]Layer
	unknown terrain.Block
}

const (
	layerBytes = 4 * Size * Size
	// MaxLayers is what OpenGL 4.1 promises. All that mods may add fits. Of a later server's content, the
	// blocks that do not fit take the nearest paint's colour, and the items look unknown.
	MaxLayers = 2048
	// maxBlockLayers leaves room for the items.
	maxBlockLayers = MaxLayers - 384
	// maxDrawnBlocks is how many blocks that are not built in get textures of their own.
	maxDrawnBlocks = 4096
)

// Prepare starts to draw what every world has, so that no frame need wait for it.
func Prepare() {
	go func() {
		Clouds()
		Noise()
		builtIn()
	}()
}

// builtIn is the start of every atlas. The skins come first, at their own numbers.
var builtIn = sync.OnceValue(func() *Atlas {
	a := &Atlas{layers: map[string]Layer{}, blocks: map[terrain.Block][Sides]Layer{}}
	for layer := range skinLayers {
		a.Texels = append(a.Texels, skin(layer).Pix...)
	}
	for b := range terrain.Block(terrain.BuiltInBlocks()) {
		a.addBlock(game.BuiltIn(), b)
	}
	return a
})

// NewAtlas draws the textures of a catalogue.
func NewAtlas(c *game.Catalogue) *Atlas {
	start := builtIn()
	a := &Atlas{
		Texels: slices.Clone(start.Texels), layers: maps.Clone(start.layers), blocks: maps.Clone(start.blocks),
		sprites: map[string]Layer{},
	}
	a.unknown, _ = terrain.BlockNamed("unknown")
	for i, b := range c.SpareBlocks() {
		// Drawing is bounded too, as any number of states may share their layers.
		if a.Layers()+int(Sides) <= maxBlockLayers && i < maxDrawnBlocks {
			a.addBlock(c, b)
		} else {
			a.blocks[b] = a.blocks[terrain.NearestPaint(b.Info().Colour)]
		}
	}
	// The nameless item goes first, as it stands in for those that find no room.
	for _, item := range slices.Concat([]game.Item{{}}, c.Items()) {
		if a.Layers() == MaxLayers {
			break
		}
		if picture := sprite(c, &item); picture != nil {
			a.sprites[item.Name] = a.add(picture)
		}
	}
	a.layers = nil
	return a
}

func (a *Atlas) addBlock(c *game.Catalogue, b terrain.Block) {
	var layers [Sides]Layer
	for side := range Sides {
		layers[side] = layers[Top]
		if side == Top || !b.IsPaint() {
			layers[side] = a.add(block(c, b, side))
		}
	}
	a.blocks[b] = layers
}

func (a *Atlas) add(picture *image.NRGBA) Layer {
	layer, ok := a.layers[string(picture.Pix)]
	if !ok {
		layer = Layer(a.Layers())
		a.layers[string(picture.Pix)] = layer
		a.Texels = append(a.Texels, picture.Pix...)
	}
	return layer
}

// Layers returns how many there are.
func (a *Atlas) Layers() int { return len(a.Texels) / layerBytes }

// Block returns the layer of each side. A block that the catalogue lacks looks unknown.
func (a *Atlas) Block(b terrain.Block) [Sides]Layer {
	if layers, ok := a.blocks[b]; ok {
		return layers
	}
	return a.blocks[a.unknown]
}

// Sprite returns an item's flat picture, unless it is drawn as its block.
func (a *Atlas) Sprite(item *game.Item) (Layer, bool) {
	layer, ok := a.sprites[item.Name]
	if !ok && item.Block == terrain.Air {
		return a.sprites[""], true
	}
	return layer, ok
}

// Shown reports whether a texel is solid enough to be drawn where clear ones are cut out.
func (a *Atlas) Shown(layer Layer, x, y int) bool {
	return min(x, y) >= 0 && max(x, y) < Size && a.Texels[int(layer)*layerBytes+4*(y*Size+x)+3] > 127
}

// HasHoles reports whether any texel of a layer is cut out.
func (a *Atlas) HasHoles(layer Layer) bool {
	for i := range Size * Size {
		if !a.Shown(layer, i%Size, i/Size) {
			return true
		}
	}
	return false
}

// Mipmaps returns square RGBA pictures that lie one after another, at each size from their own
// down to one texel.
func Mipmaps(texels []byte, edge int) [][]byte {
	levels := [][]byte{texels}
	for ; edge > 1; edge /= 2 {
		from, row := levels[len(levels)-1], 4*edge
		to := make([]byte, 0, len(from)/4)
		for top := 0; top < len(from); top += 2 * row {
			for x := top; x < top+row; x += 8 {
				for i := x; i < x+4; i++ {
					to = append(to, byte((int(from[i])+int(from[i+4])+int(from[i+row])+int(from[i+row+4])+2)/4))
				}
			}
		}
		levels = append(levels, to)
	}
	return levels
}
