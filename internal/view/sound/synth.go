package sound

import (
	"math"
	"math/rand/v2"
)

// wave is where a layer's sound comes from.
type wave uint8

const (
	sine  wave = iota
	hiss       // noise, through a band
	grit       // noise in short grains, through a band
	voice      // a buzz, through the band of a mouth
)

// layer is one part of a sound. It rises over attack, and has died away after seconds.
type layer struct {
	wave                         wave
	start, seconds, attack, gain float32
	// The pitch, or the middle of the band, glides between from and to, in hertz.
	from, to float32
	// sharp is how narrow the band is: its Q.
	sharp float32
	// grains is how many grit has in a second.
	grains float32
	// formant is a voice's band, and quaver how often it trembles in a second.
	formant, quaver float32
}

// leastAttack is long enough that a start is not heard as a crack.
const leastAttack = 0.0015

// synthesise returns a sound's samples. Each seed gives other noise and a slightly different pitch.
func synthesise(layers []layer, seed uint64) (clip []float32) {
	random := rand.New(rand.NewPCG(seed, 0))
	pitch := 0.92 + 0.16*random.Float64()
	for _, l := range layers {
		part, start := l.source(random, pitch), int(l.start*rate)
		l.shape(part)
		clip = append(clip, make([]float32, max(start+len(part)-len(clip), 0))...)
		for i, sample := range part {
			clip[start+i] += float32(sample)
		}
	}
	return clip
}

// source returns the layer at an even loudness.
func (l layer) source(random *rand.Rand, pitch float64) []float64 {
	samples := make([]float64, int(l.seconds*rate))
	hertz, glide := float64(l.from)*pitch, math.Pow(float64(l.to/l.from), 1/float64(len(samples)))
	var filter band
	var phase, grain float64
	for i := range samples {
		hertz *= glide
		phase += hertz / rate
		switch l.wave {
		case sine:
			samples[i] = math.Sin(2 * math.Pi * phase)
		case hiss:
			samples[i] = filter.pass(2*random.Float64()-1, hertz, l.sharp)
		case grit:
			grain *= 0.98
			if i == 0 || random.Float32()*rate < l.grains {
				grain = 0.3 + random.Float64()
			}
			samples[i] = filter.pass(grain*(2*random.Float64()-1), hertz, l.sharp)
		case voice:
			tremble := math.Sin(2 * math.Pi * float64(l.quaver) * float64(i) / rate)
			phase += 0.05 * tremble * hertz / rate
			samples[i] = filter.pass((phase-math.Floor(phase)-0.5)*(1+0.45*tremble), float64(l.formant), l.sharp)
		}
	}
	return samples
}

// shape gives samples the layer's envelope, with their peak at its gain.
func (l layer) shape(samples []float64) {
	attack, peak := float64(max(l.attack, leastAttack))*rate, 0.0
	for i := range samples {
		left := 1 - float64(i)/float64(len(samples))
		envelope := min(float64(i)/attack, 1) * left
		if l.wave != voice { // a breath lasts, where a blow rings out
			envelope *= left * left
		}
		samples[i] *= envelope
		peak = max(peak, math.Abs(samples[i]))
	}
	for i := range samples {
		samples[i] *= float64(l.gain) / peak
	}
}

// band is a state-variable band-pass filter, integrated by trapezoids so that it is stable at any pitch.
type band struct{ first, second float64 }

func (b *band) pass(in, hertz float64, sharp float32) float64 {
	g := math.Tan(math.Pi * hertz / rate)
	out := (g*(in-b.second) + b.first) / (1 + g*(g+1/float64(sharp)))
	b.first, b.second = 2*out-b.first, b.second+2*g*out
	return out
}
