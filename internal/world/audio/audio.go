// Package audio turns a mod's sound file into the one form that clients play.
//
//	samples, err := audio.Decode(file)
//
// Whether that works, and how many samples it gives, is the same on every processor. The samples may differ a little.
package audio

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"math/bits"

	"terrace.example/terrace/protocol"
)

// MaxSeconds is the length of the longest sound.
const MaxSeconds = protocol.MaxSoundSamples / protocol.SoundRate

// BuiltIn is the names of the game's own sounds that mods may play.
var BuiltIn = []string{
	"bleat", "break", "burst", "chime", "chirp", "clang", "clatter", "click", "cluck", "craft", "crumble", "death",
	"dig", "door", "eat", "fizz", "growl", "grunt", "hiss", "hurt", "moo", "pick_up", "place", "plop", "poof",
	"rasp", "rumble", "slam", "snort", "song", "splash", "squeak", "step", "stomp", "swell", "swish", "switch",
	"thud", "twang", "wheeze", "wind",
}

// howToConvert ends the error for a file that cannot be read.
const howToConvert = "save it as 16-bit WAV, as with: ffmpeg -i OLD NEW.wav"

// Decode takes a WAV file, and returns samples as [protocol.SoundRate] describes them.
func Decode(file []byte) ([]byte, error) {
	samples, rate, err := read(file)
	switch {
	case err != nil:
		return nil, fmt.Errorf("%w; %s", err, howToConvert)
	case len(samples) > MaxSeconds*rate:
		return nil, fmt.Errorf("it lasts longer than the limit of %d seconds; shorten it", MaxSeconds)
	case len(samples) == 0:
		return nil, errors.New("it has no sound in it")
	}
	samples = resample(samples, rate)
	compressed := make([]byte, len(samples))
	for i, sample := range samples {
		compressed[i] = toMuLaw(sample)
	}
	return compressed, nil
}

func read(file []byte) (samples []float32, rate int, err error) {
	switch {
	case bytes.HasPrefix(file, []byte("OggS")):
		return nil, 0, errors.New("it is an Ogg file, and only WAV can be played")
	case bytes.HasPrefix(file, []byte("RIFF")):
		return readWAV(file)
	}
	return nil, 0, errors.New("it is not a WAV file")
}

// resample changes the rate to [protocol.SoundRate], and leaves out the pitches that either rate cannot hold.
func resample(samples []float32, rate int) []float32 {
	if rate == protocol.SoundRate {
		return samples
	}
	out := make([]float32, (len(samples)*protocol.SoundRate+rate-1)/rate)
	step := float64(rate) / protocol.SoundRate
	cutoff := 0.92 / max(step, 1)
	reach := lobes / cutoff
	for i := range out {
		middle, sum := float64(i)*step, float32(0)
		first, last := max(int(math.Ceil(middle-reach)), 0), min(int(middle+reach), len(samples)-1)
		for j := first; j <= last; j++ {
			sum += samples[j] * kernel[int(math.Abs(float64(j)-middle)*cutoff*lobeSteps+0.5)]
		}
		out[i] = sum * float32(cutoff)
	}
	return out
}

const lobes, lobeSteps = 8, 512

// kernel is one side of a Lanczos filter.
var kernel = func() (table [lobes*lobeSteps + 1]float32) {
	table[0] = 1
	for i := 1; i < len(table); i++ {
		x := math.Pi * float64(i) / lobeSteps
		table[i] = float32(lobes * math.Sin(x) * math.Sin(x/lobes) / (x * x))
	}
	return table
}()

// muLawBias is added to a 16-bit magnitude, so that every segment of the scale starts at a power of two.
const muLawBias = 0x84

func toMuLaw(sample float32) byte {
	sign, magnitude := 0, muLawBias
	if sample < 0 {
		sign, sample = 0x80, -sample
	}
	if sample > 0 { // and so is a number
		magnitude = min(magnitude+int(min(sample, 1)*math.MaxInt16), math.MaxInt16)
	}
	segment := bits.Len(uint(magnitude)) - 8
	return ^byte(sign | segment<<4 | magnitude>>(segment+3)&15)
}
