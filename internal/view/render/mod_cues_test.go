package render

import (
	"testing"
	"time"

	"terrace.example/terrace/internal/view/sound"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/runtime"
)

// cueScript gives the cues and the samples that a test has put in it.
type cueScript struct {
	sounds  []protocol.SoundCue
	samples []byte
}

func (s *cueScript) SoundSamples(protocol.SoundID) []byte { return s.samples }

func (s *cueScript) TakeCues() protocol.Cues {
	cues := protocol.Cues{Sounds: s.sounds}
	s.sounds = nil
	return cues
}

func TestModsSoundIsPlayedOnceWhenItArrivesAndFadesOverItsRange(t *testing.T) {
	var played []sound.Cue
	c := cast{play: func(cue sound.Cue) { played = append(played, cue) }}
	horn := protocol.SoundCue{ID: 1, Volume: 7, Pitch: 100, Range: 200, At: protocol.Vec{102 * protocol.Metre}}
	script := &cueScript{sounds: []protocol.SoundCue{horn, horn, {Name: "moo", Volume: 1}, {Name: "later release"}}}
	c.followMods(script, nil, 1)
	if len(played) != 1 || played[0].Kind != sound.Moo {
		t.Fatalf("before the horn arrived, it played %v", played)
	}
	script.samples = []byte{1, 2}
	c.followMods(script, nil, 2)
	c.followMods(script, nil, 3)
	script.sounds = []protocol.SoundCue{horn}
	c.followMods(script, nil, runtime.Time(time.Minute)) // the window was hidden
	cue := played[len(played)-1]
	if len(played) != 2 || cue.Metres != sound.Earshot/2 || cue.Pitch != 2 || cue.Hush != 0 {
		t.Errorf("it played %v", played)
	}
}
