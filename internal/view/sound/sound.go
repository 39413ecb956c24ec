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
	Moo
	Cluck
	Plop
	Song
	Rasp
	Clatter
	Hiss
	Wheeze
	Snort
	Squeak
	Rumble
	Crumble
	Draw
	Twang
	Thud
	Clang
	Swell
	Burst
	Stomp
	Slam
	Poof
	Row
	Unfurl
	Wind
	Gale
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
	// Hush is the share of its loudness that is taken away.
	Hush float32
	// Pitch, unless it is zero, multiplies its speed.
	Pitch float32
	// Clip, if it is set, is played in place of Kind. Each byte is a sample of G.711 µ-law.
	Clip []byte
}
