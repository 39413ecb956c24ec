package audio

import (
	"encoding/binary"
	"math"
	"slices"
	"strings"
	"testing"

	"terrace.example/terrace/internal/testkit/golden"
	"terrace.example/terrace/protocol"
)

// form is a way of saving a WAV file.
type form struct{ encoding, depth, channels, rate int }

func riffChunk(name string, body []byte) []byte {
	return slices.Concat([]byte(name), little.AppendUint32(nil, uint32(len(body))), body, make([]byte, len(body)%2))
}

func (f form) appendSample(data []byte, level float64) []byte {
	switch {
	case f.encoding == muLaw:
		return append(data, toMuLaw(float32(level)))
	case f.encoding == floats && f.depth == 32:
		return little.AppendUint32(data, math.Float32bits(float32(level)))
	case f.encoding == floats:
		return little.AppendUint64(data, math.Float64bits(level))
	case f.depth == 8:
		return append(data, byte(math.Round(128+128*level)))
	}
	whole := int32(math.Round(math.Ldexp(level, f.depth-1)))
	return append(data, little.AppendUint32(nil, uint32(whole))[:f.depth/8]...)
}

// save returns a file with a chunk of an odd length before its samples. More than 16 bits make it extensible.
func (f form) save(seconds float64, wave func(at float64) float64) []byte {
	var data []byte
	for i := range int(seconds*float64(f.rate)) * f.channels {
		data = f.appendSample(data, wave(float64(i/f.channels)/float64(f.rate)))
	}
	frame := f.channels * f.depth / 8
	format, _ := binary.Append(nil, little, struct {
		encoding, channels uint16
		rate, byteRate     uint32
		frame, depth       uint16
	}{uint16(f.encoding), uint16(f.channels), uint32(f.rate), uint32(f.rate * frame), uint16(frame), uint16(f.depth)})
	if f.depth > 16 {
		format = slices.Concat(format, []byte{22, 7: 0}, format[:2], make([]byte, 14))
		little.PutUint16(format, extensible)
	}
	chunks := slices.Concat(riffChunk("fmt ", format), riffChunk("JUNK", []byte{0}), riffChunk("data", data))
	return riffChunk("RIFF", append([]byte("WAVE"), chunks...))
}

func tone(hertz float64) func(float64) float64 {
	return func(at float64) float64 { return 0.5 * math.Sin(2*math.Pi*hertz*at) }
}

// farthest returns the most that a tenth of a second differs from a wave, away from its ends.
func farthest(t *testing.T, file []byte, wave func(float64) float64) (most float64) {
	samples, err := Decode(file)
	if err != nil || math.Abs(float64(len(samples))-0.1*protocol.SoundRate) > 2 {
		t.Fatalf("got %d samples: %v", len(samples), err)
	}
	for i := 50; i < len(samples)-50; i++ {
		most = max(most, math.Abs(float64(fromMuLaw(samples[i]))-wave(float64(i)/protocol.SoundRate)))
	}
	return most
}

func TestEveryFormOfWAVGivesTheSameTone(t *testing.T) {
	for _, f := range []form{
		{wholeNumbers, 8, 1, 8000}, {wholeNumbers, 16, 1, 22_050}, {wholeNumbers, 16, 2, 44_100},
		{wholeNumbers, 24, 2, 48_000}, {wholeNumbers, 32, 6, 96_000}, {floats, 32, 2, 44_100}, {floats, 64, 1, 11_025},
		{muLaw, 8, 1, 8000},
	} {
		if off := farthest(t, f.save(0.1, tone(440)), tone(440)); off > 0.04 {
			t.Errorf("%+v is off by %v", f, off)
		}
	}
}

func TestPitchTooHighToSendIsLeftOutAndNotFoldedDown(t *testing.T) {
	if off := farthest(t, form{wholeNumbers, 16, 1, 48_000}.save(0.1, tone(16_000)), tone(0)); off > 0.005 {
		t.Errorf("%v of it is heard", off)
	}
}

func TestFileThatWasWrittenToAPipeIsRead(t *testing.T) {
	file := form{wholeNumbers, 16, 1, 22_050}.save(0.1, tone(440))
	little.PutUint32(file[strings.Index(string(file), "data")+4:], math.MaxUint32)
	if off := farthest(t, file, tone(440)); off > 0.04 {
		t.Errorf("it is off by %v", off)
	}
}

func TestFileThatCannotBePlayedSaysWhatToDo(t *testing.T) {
	usual := form{wholeNumbers, 8, 1, 1000}
	for want, file := range map[string][]byte{
		"only WAV can be played; save it as 16-bit WAV, as with: ffmpeg": []byte("OggS\x00"),

		"not a WAV file":         []byte("ID3"),
		"cut short":              usual.save(1, tone(1))[:30],
		"limit of 30 seconds":    usual.save(30.1, tone(1)),
		"no sound":               usual.save(0, tone(1)),
		"number 17, with 8 bits": form{17, 8, 1, 8000}.save(0.1, tone(1)),
		"claims 0 channels":      form{wholeNumbers, 8, 0, 8000}.save(0.1, tone(1)),
	} {
		if _, err := Decode(file); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(form{wholeNumbers, 24, 2, 8000}.save(0.002, tone(440)))
	f.Add(form{floats, 32, 1, 48_000}.save(0.001, func(at float64) float64 { return 1 / at }))
	f.Fuzz(func(t *testing.T, file []byte) {
		if samples, err := Decode(file); err == nil && (len(samples) == 0 || len(samples) > protocol.MaxSoundSamples) {
			t.Fatalf("got %d samples", len(samples))
		}
	})
}

// The fanfare is four rising notes. Its waves are triangles of whole numbers, so every processor makes the same file.
func TestExampleFanfareIsMadeHere(t *testing.T) {
	const rate, noteLength = 16_000, 2400
	periods := [...]int{40, 32, 27, 20}
	file := form{wholeNumbers, 16, 1, rate}.save(1.25, func(at float64) float64 {
		level := 0
		for note, period := range periods {
			age, life := int(math.Round(at*rate))-note*noteLength, 5*noteLength
			if age >= 0 && age < life {
				phase := age%period*4000/period - 2000
				level += (max(phase, -phase) - 1000) * min(age, 100) * (life - age) / life * (life - age) / life / 8
			}
		}
		return float64(level) / (1 << 15)
	})
	golden.Check(t, "../../../examples/mods/hill/fanfare.wav", string(file))
}
