package sound

// ClipRate is the samples in a second of a [Cue.Clip].
const ClipRate = 22_050

// clipGain brings a recording that uses its whole range down to the loudness of the game's own sounds.
const clipGain = 0.6

// levels has the sample that each byte of G.711 µ-law stands for.
var levels = func() (table [256]float32) {
	const bias = 0x84
	for code := range 128 {
		level := float32((code&15<<3+bias)<<(code>>4)-bias) / (1 << 15)
		table[255-code], table[127-code] = level, -level
	}
	return table
}()

// named has the sounds that mods may play.
var named = map[string]Kind{
	"bleat": Bleat, "break": Break, "burst": Burst, "chime": Chime, "chirp": Chirp, "clang": Clang, "clatter": Clatter,
	"click": Click, "cluck": Cluck, "craft": Craft, "crumble": Crumble, "death": Death, "dig": Dig, "door": Door,
	"eat": Eat, "fizz": Fizz, "growl": Growl, "grunt": Grunt, "hiss": Hiss, "hurt": Hurt, "moo": Moo, "pick_up": PickUp,
	"place": Place, "plop": Plop, "poof": Poof, "rasp": Rasp, "rumble": Rumble, "slam": Slam, "snort": Snort,
	"song": Song, "splash": Splash, "squeak": Squeak, "step": Step, "stomp": Stomp, "swell": Swell, "swish": Swish,
	"switch": Switch, "thud": Thud, "twang": Twang, "wheeze": Wheeze, "wind": Wind,
}

// Named returns the sound that a mod plays by a name, unless this program does not know it.
func Named(name string) (Kind, bool) {
	kind, known := named[name]
	return kind, known
}
