package sound

import (
	"encoding/binary"
	"maps"
	"math"
	"slices"
	"testing"

	"terrace.example/terrace/internal/world/audio"
	"terrace.example/terrace/protocol"
)

func TestServerAndSpeakerAgreeOnNamesAndRate(t *testing.T) {
	if ours := slices.Sorted(maps.Keys(named)); !slices.Equal(ours, audio.BuiltIn) || ClipRate != protocol.SoundRate {
		t.Errorf("the speaker knows %v", ours)
	}
}

func TestClipLastsByItsPitchAndOutlastsShortSounds(t *testing.T) {
	const loudest, lowest = 0x80, 0x00
	if levels[0xff] != 0 || levels[loudest] != 32124.0/32768 || levels[lowest] != -levels[loudest] {
		t.Errorf("the scale runs from %v to %v", levels[lowest], levels[loudest])
	}
	for _, pitch := range []float32{0.5, 1, 2} {
		var m mixer
		m.Play(Cue{Clip: slices.Repeat([]byte{loudest}, ClipRate), Pitch: pitch})
		for range 2 * maxVoices {
			m.Play(Cue{Kind: Click, Hush: 1})
			m.startWaiting()
		}
		out, heard := make([]byte, 3*rate*frameBytes), 0.0
		m.mix(out, 1)
		for frame := range slices.Chunk(out, frameBytes) {
			if math.Float32frombits(binary.LittleEndian.Uint32(frame)) > 0.3 {
				heard++
			}
		}
		if want := rate / float64(pitch); math.Abs(heard-want) > 5 {
			t.Errorf("at pitch %v it lasted %v samples, and not %v", pitch, heard, want)
		}
	}
}

func TestStoppingClipsLeavesOtherSounds(t *testing.T) {
	var m mixer
	m.Play(Cue{Clip: make([]byte, ClipRate)})
	m.Play(Cue{Kind: Moo})
	m.startWaiting()
	m.StopClips()
	_, stopped := m.startWaiting()
	if !stopped || len(m.voices) != 1 || m.voices[0].clip != nil {
		t.Errorf("%d are playing", len(m.voices))
	}
}
