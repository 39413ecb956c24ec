package render

import (
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"terrace.example/terrace/internal/view/sound"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/runtime"
	"terrace.example/terrace/terrain"
)

const (
	// Up to maxAwaited sounds wait to be fetched, each for up to awaitTime.
	maxAwaited, awaitTime = 8, 10 * time.Second
	// After a gap between frames of staleTime, as when the window was hidden, the cues that came meanwhile are stale.
	staleTime = 2 * time.Second
)

// modSource is where mods' sounds and particles come from. A client is one.
type modSource interface {
	TakeCues() protocol.Cues
	SoundSamples(protocol.SoundID) []byte
}

// modCues is the sounds that mods have played and that have not yet arrived.
type modCues struct {
	// awaited has the newest first, which is the first to be fetched.
	awaited []awaitedSound
	// taken is when cues last were, or zero.
	taken runtime.Time
}

type awaitedSound struct {
	protocol.SoundCue
	since runtime.Time
}

// followMods starts the sounds and particles that mods have cued since the last frame.
func (c *cast) followMods(from modSource, blockNamed func(string) (terrain.Block, error), now runtime.Time) {
	m, cues := &c.mods, from.TakeCues()
	if m.taken != 0 && now.Sub(m.taken) > staleTime {
		cues = protocol.Cues{}
	}
	m.taken = now
	for _, cue := range cues.Particles {
		if cue.Block == "" {
			c.particles.Throw(&cue, terrain.Air, c.world)
		} else if block, err := blockNamed(cue.Block); err == nil {
			c.particles.Throw(&cue, block, c.world)
		}
	}
	for _, cue := range cues.Sounds {
		if !c.playForMod(&cue, from) {
			m.await(awaitedSound{cue, now})
		}
	}
	m.awaited = slices.DeleteFunc(m.awaited, func(a awaitedSound) bool {
		return now.Sub(a.since) > awaitTime || c.playForMod(&a.SoundCue, from)
	})
}

// await keeps only the latest cue of a sound, or all that came while it was fetched would be played at once.
func (m *modCues) await(newest awaitedSound) {
	others := slices.DeleteFunc(m.awaited, func(a awaitedSound) bool { return a.ID == newest.ID })
	m.awaited = append([]awaitedSound{newest}, others[:min(len(others), maxAwaited-1)]...)
}

// playForMod reports false if the sound has yet to arrive.
func (c *cast) playForMod(told *protocol.SoundCue, from modSource) bool {
	cue := sound.Cue{Hush: 1 - mgl32.Clamp(told.Volume, 0, 1), Pitch: mgl32.Clamp(told.Pitch, 0.5, 2)}
	if told.Range > 0 {
		cue.Metres, cue.Pan = c.listener.hears(told.At.Metres())
		cue.Metres *= sound.Earshot / told.Range
	}
	if told.ID == 0 {
		if kind, known := sound.Named(told.Name); known {
			cue.Kind = kind
			c.play(cue)
		}
		return true
	}
	cue.Clip = from.SoundSamples(told.ID)
	if cue.Clip != nil {
		c.play(cue)
	}
	return cue.Clip != nil
}
