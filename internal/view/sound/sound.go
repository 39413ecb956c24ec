// Package sound makes the game's sounds from noise and sine waves, and plays them.
//
//	speaker := sound.Open()
//	defer speaker.Close()
//	speaker.Play(sound.Cue{Kind: sound.Step, Material: sound.Gravel, Metres: 4, Pan: -0.5})
//
// With no device to play on, all of that works and does nothing.
package sound

// rate is the samples in a second.
const rate = 44_100

// Kind is what happened.
type Kind uint8

// The kinds of sound. The first five take a [Material].
const (
	Step Kind = iota
	Land
	Dig
	Break
	Place
	Splash
	Swim
	Door
	Swish
	Hurt
	Death
	Eat
	PickUp
	Bleat
	Grunt
	Growl
	Chirp
	Click
	Craft
	Chime
	Switch
	Fizz
	kinds
)

// Material is what was trodden on or struck.
type Material uint8

// The materials.
const (
	Stone Material = iota
	Wood
	Soil
	Sand
	Gravel
	Leaves
	Glass
	Metal
	Cloth
	Snow
	materials
)

// Cue asks for a sound. One with no place is in the listener's head.
type Cue struct {
	Kind     Kind
	Material Material
	// Metres is how far away it is, and Pan how far to the right, from −1 to 1.
	Metres, Pan float32
}

// cries gives the meaning of a creature's Cry: the sound of its call or its pain, and that of its death.
var cries = map[string]struct{ alive, dying Kind }{
	"voice": {Hurt, Death},
	"bleat": {Bleat, Bleat},
	"grunt": {Grunt, Grunt},
	"growl": {Growl, Growl},
	"chirp": {Chirp, Chirp},
}

// Cry returns the sound of a creature's cry, unless this program does not know it.
func Cry(name string, dying bool) (Kind, bool) {
	cry, known := cries[name]
	if dying {
		return cry.dying, known
	}
	return cry.alive, known
}
