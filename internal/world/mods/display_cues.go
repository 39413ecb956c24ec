package mods

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"terrace.example/terrace/internal/text/suggest"
	"terrace.example/terrace/internal/world/audio"
	"terrace.example/terrace/internal/world/lua"
	"terrace.example/terrace/internal/world/manual"
	"terrace.example/terrace/internal/world/screens"
	"terrace.example/terrace/protocol"
)

const (
	// What one mod's sounds may come to.
	maxSounds, maxSoundSeconds = 256, 300
	// A sound at a place carries usualSoundRange metres, unless the mod says otherwise.
	usualSoundRange, maxSoundRange = 24, 256
	maxParticles                   = 256
	// badSoundCost is for a file that cannot be used, whose work the limit on seconds does not bound.
	badSoundCost = 1_000_000
)

var (
	soundName = regexp.MustCompile(`^[a-z0-9_]{1,32}$`)

	soundRecord = &manual.Record{Name: "Sound", Fields: []manual.Field{
		{
			Name: "name", Type: "string", Required: true,
			Means: "What this mod plays it by. It may be the name of one of the game's, which is then `terrace:NAME`.",
		},
		{
			Name: "file", Type: "string", Required: true,
			Means: "A WAV file in the mod's folder, of up to 30 seconds. It is played in one channel.",
		},
	}}
	soundStyleRecord = &manual.Record{Name: "SoundStyle", Fields: []manual.Field{
		{Name: "volume", Type: "number", Means: "From 0 to 1, which is the default."},
		{Name: "pitch", Type: "number", Means: "Its speed, from 0.5 to 2. The default is 1."},
		{Name: "range", Type: "integer", Means: "The metres that it carries from a place, to 256. The default is 24."},
	}}
	particlesRecord = &manual.Record{Name: "Particles", Fields: []manual.Field{
		{Name: "count", Type: "integer", Means: "Up to 256. The default is 20."},
		{Name: "colour", Type: "string", Means: "They glow in this colour. The default is white."},
		{Name: "block", Type: "string", Means: "They are bits of this block, in place of a colour."},
		{Name: "size", Type: "number", Means: "Their edge in metres, from 0.02 to 1. The default is 0.12."},
		{Name: "spread", Type: "number", Means: "How far out they start, to 16 metres. The default is 0.3."},
		{Name: "speed", Type: "number", Means: "The fastest that they start, to 32 m/s. The default is 3."},
		{Name: "gravity", Type: "number", Means: "From −32 to 32; below 0 they rise. The default is 8."},
		{Name: "seconds", Type: "number", Means: "The longest that they last, from 0.1 to 10. The default is 1."},
	}}
)

func cueFunctions() []function {
	return []function{
		{
			name: "add_sound", takes: "sound: Sound", declare: (*mod).addSound,
			does: "Adds a sound. A mod may have 256, of five minutes in all. Each is sent when it is first heard.",
		},
		{
			name: "play_sound", takes: "player: string, sound: string, style?: SoundStyle", gives: "boolean",
			run: (*mod).playSound,
			does: "Plays one of the mod's sounds wherever they are, or one of the game's: `" +
				strings.Join(audio.BuiltIn, "`, `") + "`.",
		},
		{
			name: "play_sound_at", takes: aPlace + ", sound: string, style?: SoundStyle", run: (*mod).playSoundAt,
			does: "Plays it at a place, for those near.",
		},
		{
			name: "show_particles", takes: aPlace + ", particles?: Particles", run: (*mod).showParticles,
			does: "Throws some out from a place, for those within 64 metres.",
		},
	}
}

// addedSound is one that a mod has added.
type addedSound struct {
	mod     int
	name    string
	id      protocol.SoundID
	samples []byte
}

// sounds returns the mod's own.
func (m *mod) sounds() []addedSound {
	all := m.set.addedSounds
	compare := func(sound addedSound, mod int) int { return sound.mod - mod }
	start, _ := slices.BinarySearchFunc(all, m.index, compare)
	end, _ := slices.BinarySearchFunc(all, m.index+1, compare)
	return all[start:end]
}

func (m *mod) addSound(a lua.Args) {
	f, earlier := m.fields(a.Table(1), soundRecord), m.sounds()
	name, file := f.text("name"), f.file("file", ".wav")
	m.box.Charge(len(file) / 256)
	switch {
	case !soundName.MatchString(name):
		m.box.Fail("a sound's name is up to 32 lower-case letters, digits or underscores, and not %.40q", name)
	case slices.ContainsFunc(earlier, func(other addedSound) bool { return other.name == name }):
		m.box.Fail("the mod already has a sound called %s", name)
	case len(earlier) == maxSounds:
		m.box.Fail("a mod may have at most %d sounds", maxSounds)
	case file == nil:
		m.box.Fail(`a sound needs a file, such as file = "%s.wav"`, name)
	}
	samples, err := audio.Decode(file)
	if err != nil {
		m.box.Charge(badSoundCost)
		m.box.Fail("%s/%s: %v", m.source.folder(), f.text("file"), err)
	}
	total := len(samples)
	for _, other := range earlier {
		total += len(other.samples)
	}
	if total > maxSoundSeconds*protocol.SoundRate {
		m.box.Charge(badSoundCost)
		m.box.Fail("a mod's sounds may last at most %d seconds in all", maxSoundSeconds)
	}
	id := protocol.SoundID(max(xxh3.Hash(file), 1))
	m.set.addedSounds = append(m.set.addedSounds, addedSound{m.index, name, id, samples})
}

func (s *Set) indexSounds() {
	s.display.samples = map[protocol.SoundID][]byte{}
	for _, sound := range s.addedSounds {
		s.display.samples[sound.id] = sound.samples
	}
}

// SoundSamples returns those of a sound that a mod has added, or nil. They never change.
func (s *Set) SoundSamples(id protocol.SoundID) []byte { return s.display.samples[id] }

// soundCue reads a sound's name from an argument.
func (m *mod) soundCue(a lua.Args, i int, style fields) *protocol.SoundCue {
	name, own := m.name(a, i), m.sounds()
	cue := &protocol.SoundCue{
		Volume: float32(style.numberOr("volume", 1, 0, 1)), Pitch: float32(style.numberOr("pitch", 1, 0.5, 2)),
	}
	m.box.Charge(lookupCost + len(own)/4)
	if i := slices.IndexFunc(own, func(sound addedSound) bool { return sound.name == name }); i >= 0 {
		cue.Name, cue.ID = own[i].name, own[i].id
		return cue
	}
	if i := slices.Index(audio.BuiltIn, strings.TrimPrefix(name, "terrace:")); i >= 0 {
		cue.Name = audio.BuiltIn[i]
		return cue
	}
	m.box.Charge(mistakeCost)
	known := slices.Clone(audio.BuiltIn)
	for _, sound := range own {
		known = append(known, sound.name)
	}
	hint := cmp.Or(suggest.Closest(name, known), "; add it with add_sound")
	m.box.Fail("there is no sound called %.40q%s", name, hint)
	return nil
}

func (m *mod) orderCue(cue screens.Cue) {
	cue.Mod = uint8(m.index)
	if cue.To == screens.Everyone {
		m.pay(len(m.set.players.list) / 8)
	}
	m.orderDisplay(DisplayOrder{cue: &cue})
}

func (m *mod) playSound(a lua.Args) int {
	style := m.optionsAt(a, 3, soundStyleRecord)
	if style.has("range") {
		m.box.Fail("only a sound at a place has a range; use play_sound_at")
	}
	sound := m.soundCue(a, 2, style)
	to, online := m.audience(a)
	if online {
		m.orderCue(screens.Cue{To: to, Sound: sound})
	}
	return a.Return(lua.Bool(online))
}

func (m *mod) playSoundAt(a lua.Args) int {
	at, style := m.place(a, 1), m.optionsAt(a, 5, soundStyleRecord)
	sound := m.soundCue(a, 4, style)
	sound.At, sound.Range = at, float32(int(style.numberOr("range", usualSoundRange, 1, maxSoundRange)))
	m.orderCue(screens.Cue{Sound: sound})
	return 0
}

func (m *mod) showParticles(a lua.Args) int {
	at, f := m.place(a, 1), m.optionsAt(a, 4, particlesRecord)
	cue := &protocol.ParticleCue{
		At:      at,
		Count:   uint16(f.numberOr("count", 20, 1, maxParticles)),
		Colour:  cmp.Or(f.colour(), plainColour),
		Size:    float32(f.numberOr("size", 0.12, 0.02, 1)),
		Spread:  float32(f.numberOr("spread", 0.3, 0, 16)),
		Speed:   float32(f.numberOr("speed", 3, 0, 32)),
		Gravity: float32(f.numberOr("gravity", 8, -32, 32)),
		Seconds: float32(f.numberOr("seconds", 1, 0.1, 10)),
	}
	if f.has("block") {
		block, err := m.catalogue().BlockNamed(m.caption(f.text("block"), maxScreenText))
		m.check(err)
		cue.Block = block.ID()
	}
	m.orderCue(screens.Cue{Particles: cue})
	return 0
}
