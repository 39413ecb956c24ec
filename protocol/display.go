package protocol

import "image/color"

// The limits of this file's messages.
const (
	// maxDisplayChanges is the most entries in each list of a [Display], and MaxCues in each list of a [Cues].
	maxDisplayChanges = 256
	MaxCues           = 16
	// MaxSoundSamples is the length of the longest sound, and MaxSoundPiece the most samples in a [SoundData].
	MaxSoundSamples = 30 * SoundRate
	MaxSoundPiece   = 16 << 10
)

// SoundRate is the samples in a second of a mod's sound. It has one channel, and a sample is a byte of G.711 µ-law.
const SoundRate = 22_050

// DisplayKind says where a [DisplayItem] is shown. A client ignores a kind that it does not know.
type DisplayKind uint8

// The kinds. A sidebar is a SidebarTitle, which may be empty, and its lines.
const (
	SidebarTitle DisplayKind = iota
	SidebarLine
	TitleText
	SubtitleText
	TopText
	HotbarText
	WorldMark
)

// DisplayKey tells one thing that a mod shows from the others.
type DisplayKey struct {
	// Mod is the mod's place among the server's.
	Mod  uint8
	Kind DisplayKind
	// Line numbers a sidebar's lines from 0, and Name is a mark's.
	Line uint8
	Name string
	// Own is set if it is for this player alone. It then hides the one that is for everyone, as their own sidebar hides
	// the whole of that mod's sidebar for everyone.
	Own bool
}

// DisplayItem is a line of a sidebar, a text on the screen or a mark in the world.
type DisplayItem struct {
	DisplayKey
	Text string
	// Value is at the right of a sidebar's line.
	Value  string
	Colour color.RGBA
	// At is where a mark is.
	At Vec
}

// Display changes what mods show a player, in the order of its fields.
type Display struct {
	// Clear takes everything away.
	Clear bool
	Gone  []DisplayKey
	// Shown adds items, or replaces those with the same keys.
	Shown []DisplayItem
}

func (m *Display) fields(c *codec) {
	c.flag("clear", &m.Clear)
	rows(c, "gone", &m.Gone, maxDisplayChanges, displayKey)
	rows(c, "shown", &m.Shown, maxDisplayChanges, func(c *codec, item *DisplayItem) {
		displayKey(c, &item.DisplayKey)
		c.text("text", &item.Text)
		c.text("value", &item.Value)
		colour(c, &item.Colour)
		item.At.fields(c, "at")
	})
}

func displayKey(c *codec, key *DisplayKey) {
	fixed(c, "mod", &key.Mod)
	fixed(c, "kind", &key.Kind)
	fixed(c, "line", &key.Line)
	c.text("name", &key.Name)
	c.flag("own", &key.Own)
}

// SoundID is a digest of the file that a mod's sound came from, so it outlasts a reload.
type SoundID uint64

// SoundCue plays a sound.
type SoundCue struct {
	Name string
	// ID is zero for one of the game's own sounds. A client fetches any other with [WantSound].
	ID SoundID
	// Volume is from 0 to 1. Pitch multiplies the speed, from 0.5 to 2.
	Volume, Pitch float32
	// Range is how many metres from At it carries. With none, it has no place.
	Range float32
	At    Vec
}

// ParticleCue throws some particles out from a place.
type ParticleCue struct {
	At    Vec
	Count uint16
	// Block, unless it is empty, names the block that they are bits of. Otherwise they have Colour.
	Block  string
	Colour color.RGBA
	// Size is their edge, and Spread how far from At they start, in metres. Speed is the most metres a second that they
	// start with, and Gravity how much faster they fall in each second. They last for up to Seconds.
	Size, Spread, Speed, Gravity, Seconds float32
}

// Cues is the sounds and particles that mods have started near a player.
type Cues struct {
	Sounds    []SoundCue
	Particles []ParticleCue
}

func (m *Cues) fields(c *codec) {
	rows(c, "sounds", &m.Sounds, MaxCues, func(c *codec, cue *SoundCue) {
		c.text("name", &cue.Name)
		unsigned(c, "id", &cue.ID)
		c.float("volume", &cue.Volume)
		c.float("pitch", &cue.Pitch)
		c.float("range", &cue.Range)
		cue.At.fields(c, "at")
	})
	rows(c, "particles", &m.Particles, MaxCues, func(c *codec, cue *ParticleCue) {
		cue.At.fields(c, "at")
		unsigned(c, "count", &cue.Count)
		c.text("block", &cue.Block)
		colour(c, &cue.Colour)
		c.float("size", &cue.Size)
		c.float("spread", &cue.Spread)
		c.float("speed", &cue.Speed)
		c.float("gravity", &cue.Gravity)
		c.float("seconds", &cue.Seconds)
	})
}

// WantSound asks for a piece of a mod's sound, from a sample on. A server that is busy, or that is asked more than
// ten times a second, does not answer.
type WantSound struct {
	ID   SoundID
	From uint32
}

func (m *WantSound) fields(c *codec) {
	unsigned(c, "id", &m.ID)
	unsigned(c, "from", &m.From)
}

// SoundData answers a [WantSound].
type SoundData struct {
	ID SoundID
	// Length is the samples in the whole sound. It is zero if the server has no such sound.
	From, Length uint32
	Samples      []byte
}

func (m *SoundData) fields(c *codec) {
	unsigned(c, "id", &m.ID)
	unsigned(c, "from", &m.From)
	unsigned(c, "length", &m.Length)
	c.bytes("samples", &m.Samples, MaxSoundPiece)
}
