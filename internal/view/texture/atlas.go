package texture

import (
	"slices"
	"sync"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/ops/thread"
	"terrace.example/terrace/terrain"
)

// Layer is a texture's place in an [Atlas].
type Layer uint16

// Atlas is every texture of one world, each once. It never changes.
type Atlas struct {
	// Texels is the layers one after another, in RGBA.
	Texels  []byte
	builtIn [][Sides]Layer // by block
	spare   map[terrain.Block][Sides]Layer
	sprites map[string]Layer
	unknown terrain.Block
}

const (
	layerBytes = 4 * Size * Size
	// MaxLayers is the most in an atlas. Items that do not fit look unknown.
	MaxLayers = 16384
	// maxBlockLayers leaves room for every item that mods may add. Blocks that do not fit take the nearest paint.
	maxBlockLayers = MaxLayers - game.MaxAddedItems
	// maxBuiltInLayers leaves a world's mods some of the 2,048 layers that most drivers offer unstacked.
	maxBuiltInLayers = 1280
	// maxDrawnBlocks is how many blocks of another version get textures of their own.
	maxDrawnBlocks = 4096
)

// Prepare draws what every world has, so that no frame need wait for it. Any number of goroutines may call it.
func Prepare() {
	Clouds()
	Noise()
	builtIn()
}

// builtIn is the atlas of a world with no mods, and the start of every other.
var builtIn = sync.OnceValue(drawBuiltIn)

// drawBuiltIn puts the skins first, at their own numbers.
func drawBuiltIn() *Atlas {
	a := &Atlas{builtIn: make([][Sides]Layer, terrain.BuiltInBlocks()), sprites: map[string]Layer{}}
	a.unknown, _ = terrain.BlockNamed("unknown")
	a.Texels = make([]byte, 0, maxBuiltInLayers*layerBytes)
	for layer := range skinLayers {
		a.Texels = append(a.Texels, skin(layer).Pix...)
	}
	p := newPacker(a)
	for b := range a.builtIn {
		a.builtIn[b] = p.block(terrain.Block(b))
		thread.Share()
	}
	// The nameless item stands in for those that find no room.
	p.addSprite(game.BuiltIn(), &game.Item{})
	for _, item := range game.BuiltIn().Items() {
		p.addSprite(game.BuiltIn(), &item)
		thread.Share()
	}
	return a
}

// NewAtlas draws the textures of a catalogue. All worlds with no mods share one atlas.
func NewAtlas(c *game.Catalogue) *Atlas {
	start := builtIn()
	if c == game.BuiltIn() {
		return start
	}
	a := *start
	a.Texels, a.spare = slices.Clip(start.Texels), map[terrain.Block][Sides]Layer{}
	a.sprites = map[string]Layer{"": start.sprites[""]}
	p := newPacker(&a)
	for i, b := range c.SpareBlocks() {
		files, added := c.Textures(b)
		// Drawing is bounded too, as any number of states may share their layers.
		switch fits := a.Layers()+int(Sides) <= maxBlockLayers; {
		case fits && added:
			a.spare[b] = p.addedBlock(b, &files)
		case fits && i < maxDrawnBlocks:
			a.spare[b] = p.block(b)
		default:
			a.spare[b] = a.builtIn[terrain.NearestPaint(b.Info().Colour)]
		}
		thread.Share()
	}
	for _, item := range c.Items() {
		p.addSprite(c, &item)
		thread.Share()
	}
	return &a
}

// Layers returns how many there are.
func (a *Atlas) Layers() int { return len(a.Texels) / layerBytes }

// Block returns the layer of each side. A block that the catalogue lacks looks unknown.
func (a *Atlas) Block(b terrain.Block) [Sides]Layer {
	if int(b) < len(a.builtIn) {
		return a.builtIn[b]
	}
	if layers, ok := a.spare[b]; ok {
		return layers
	}
	return a.builtIn[a.unknown]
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
		thread.Share()
	}
	return levels
}
