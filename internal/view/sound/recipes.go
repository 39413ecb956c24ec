package sound

import "slices"

// timbres is how each material answers one blow.
var timbres = [materials][]layer{
	Stone: {
		{wave: hiss, seconds: 0.07, gain: 0.9, from: 1900, to: 1200, sharp: 1.6},
		{wave: sine, seconds: 0.06, gain: 0.45, from: 210, to: 130},
	},
	Wood: {
		{wave: sine, seconds: 0.11, gain: 0.7, from: 240, to: 205},
		{wave: sine, seconds: 0.07, gain: 0.4, from: 570, to: 530},
		{wave: hiss, seconds: 0.035, gain: 0.45, from: 1100, to: 800, sharp: 2},
	},
	Soil: {
		{wave: hiss, seconds: 0.12, attack: 0.008, gain: 0.8, from: 420, to: 220, sharp: 0.8},
		{wave: grit, seconds: 0.13, attack: 0.015, gain: 0.25, from: 2800, to: 2000, sharp: 0.8, grains: 900},
	},
	Sand: {
		{wave: hiss, seconds: 0.2, attack: 0.035, gain: 0.4, from: 2600, to: 1500, sharp: 0.6},
		{wave: hiss, seconds: 0.09, attack: 0.01, gain: 0.4, from: 300, to: 200, sharp: 0.8},
	},
	Gravel: {
		{wave: grit, seconds: 0.2, attack: 0.012, gain: 0.9, from: 1700, to: 1000, sharp: 1.4, grains: 330},
		{wave: hiss, seconds: 0.07, gain: 0.4, from: 330, to: 220, sharp: 0.9},
	},
	Leaves: {{wave: grit, seconds: 0.22, attack: 0.03, gain: 0.6, from: 4600, to: 3000, sharp: 0.7, grains: 1500}},
	Glass: {
		{wave: sine, seconds: 0.12, gain: 0.3, from: 2350, to: 2350},
		{wave: sine, seconds: 0.07, gain: 0.2, from: 3870, to: 3870},
		{wave: hiss, seconds: 0.04, gain: 0.6, from: 2100, to: 1500, sharp: 1.6},
	},
	Metal: {
		{wave: sine, seconds: 0.25, gain: 0.35, from: 640, to: 640},
		{wave: sine, seconds: 0.18, gain: 0.25, from: 1730, to: 1730},
		{wave: sine, seconds: 0.1, gain: 0.15, from: 3190, to: 3190},
		{wave: hiss, seconds: 0.03, gain: 0.5, from: 2600, to: 2000, sharp: 1.5},
	},
	Cloth: {{wave: hiss, seconds: 0.13, attack: 0.02, gain: 0.7, from: 330, to: 190, sharp: 0.7}},
	Snow:  {{wave: grit, seconds: 0.2, attack: 0.045, gain: 0.7, from: 900, to: 1500, sharp: 2.2, grains: 1100}},
}

// blow is one strike on a material, with its pitch, length and loudness scaled.
type blow struct{ start, pitch, stretch, gain float32 }

// blows is how each kind that takes a material strikes it.
var blows = [kinds][]blow{
	Step:  {{0, 1, 1, 0.26}, {0.055, 1.15, 0.7, 0.11}}, // heel and toe
	Land:  {{0, 0.7, 1.5, 0.6}, {0.035, 0.85, 1.2, 0.3}},
	Dig:   {{0, 0.9, 0.9, 0.42}},
	Break: {{0, 0.72, 1.5, 0.62}, {0.05, 1.1, 1, 0.36}, {0.11, 0.9, 1, 0.26}, {0.19, 1.3, 0.9, 0.14}},
	Place: {{0, 0.78, 1.1, 0.62}},
}

// bubbles is a few drops, each a tone that rises as it dies.
func bubbles(count int, gain float32) (drops []layer) {
	for i := range count {
		pitch := float32(420 + i*377%700)
		drops = append(drops, layer{
			wave: sine, start: 0.04 + 0.055*float32(i), seconds: 0.07, attack: 0.004,
			gain: gain, from: pitch, to: 1.9 * pitch,
		})
	}
	return drops
}

// notes is a run of bell tones.
func notes(gap, seconds, gain float32, pitches ...float32) (run []layer) {
	for i, pitch := range pitches {
		run = append(run, layer{
			wave: sine, start: gap * float32(i), seconds: seconds, attack: 0.003, gain: gain, from: pitch, to: pitch,
		})
	}
	return run
}

// tunes is kinds that take no material, as are [calls] and [actions].
var tunes = [kinds][]layer{
	Splash: append(bubbles(7, 0.11),
		layer{wave: hiss, seconds: 0.6, attack: 0.02, gain: 0.5, from: 2800, to: 900, sharp: 0.6},
		layer{wave: sine, seconds: 0.16, attack: 0.008, gain: 0.35, from: 170, to: 70}),
	Swim: append(bubbles(3, 0.05),
		layer{wave: hiss, seconds: 0.45, attack: 0.12, gain: 0.16, from: 700, to: 1500, sharp: 0.9}),
	Door: {
		{wave: voice, seconds: 0.2, attack: 0.05, gain: 0.16, from: 70, to: 130, formant: 950, sharp: 5},
		{wave: sine, start: 0.15, seconds: 0.12, gain: 0.42, from: 170, to: 130},
		{wave: hiss, start: 0.15, seconds: 0.04, gain: 0.3, from: 1500, to: 900, sharp: 2},
	},
	Swish: {{wave: hiss, seconds: 0.2, attack: 0.06, gain: 0.12, from: 600, to: 1900, sharp: 1.6}},
	Hurt: {
		{wave: sine, seconds: 0.12, gain: 0.5, from: 150, to: 60},
		{wave: voice, seconds: 0.26, attack: 0.015, gain: 0.45, from: 210, to: 125, formant: 620, sharp: 3},
	},
	Death: {
		{wave: voice, seconds: 0.9, attack: 0.03, gain: 0.45, from: 190, to: 65, formant: 520, sharp: 3, quaver: 6},
		{wave: sine, start: 0.4, seconds: 0.3, gain: 0.45, from: 100, to: 45},
	},
	Eat: {
		{wave: grit, seconds: 0.12, attack: 0.01, gain: 0.45, from: 2000, to: 1200, sharp: 1.2, grains: 600},
		{
			wave: grit, start: 0.17, seconds: 0.12, attack: 0.01, gain: 0.38,
			from: 1600, to: 1000, sharp: 1.2, grains: 600,
		},
		{wave: sine, start: 0.38, seconds: 0.11, attack: 0.02, gain: 0.28, from: 260, to: 130},
	},
	PickUp: {{wave: sine, seconds: 0.1, attack: 0.004, gain: 0.28, from: 520, to: 1250}},
	Bleat: {
		{
			wave: voice, seconds: 0.95, attack: 0.07, gain: 0.36,
			from: 310, to: 255, formant: 850, sharp: 3.5, quaver: 11,
		},
		{wave: voice, seconds: 0.85, attack: 0.1, gain: 0.2, from: 310, to: 260, formant: 1850, sharp: 5, quaver: 11},
	},
	Grunt: {
		{wave: voice, seconds: 0.18, attack: 0.03, gain: 0.45, from: 85, to: 135, formant: 480, sharp: 4, quaver: 38},
		{
			wave: voice, start: 0.19, seconds: 0.26, attack: 0.03, gain: 0.4,
			from: 125, to: 70, formant: 620, sharp: 4, quaver: 34,
		},
	},
	Growl: {
		{wave: voice, seconds: 1.3, attack: 0.3, gain: 0.42, from: 78, to: 52, formant: 380, sharp: 3, quaver: 23},
		{wave: hiss, seconds: 1.2, attack: 0.35, gain: 0.1, from: 1100, to: 600, sharp: 3},
	},
	Chirp: {
		{wave: sine, seconds: 0.11, attack: 0.015, gain: 0.22, from: 1100, to: 1900},
		{wave: sine, start: 0.12, seconds: 0.16, attack: 0.015, gain: 0.22, from: 1400, to: 2500},
	},
	Click: {
		{wave: sine, seconds: 0.04, gain: 0.22, from: 950, to: 700},
		{wave: hiss, seconds: 0.012, gain: 0.14, from: 3000, to: 3000, sharp: 1},
	},
	Switch: {
		{wave: hiss, seconds: 0.02, gain: 0.4, from: 2400, to: 1800, sharp: 2},
		{wave: sine, start: 0.03, seconds: 0.06, gain: 0.35, from: 620, to: 430},
	},
	Fizz: {
		{wave: hiss, seconds: 0.7, attack: 0.03, gain: 0.3, from: 6000, to: 3500, sharp: 0.8},
		{wave: grit, seconds: 0.45, attack: 0.02, gain: 0.25, from: 3200, to: 2200, sharp: 1.2, grains: 400},
	},
	Craft: notes(0.07, 0.2, 0.18, 523, 659, 784),
	Chime: notes(0.09, 0.35, 0.11, 880, 1319),
}

// recipe returns the layers of a sound.
func recipe(kind Kind, material Material) (layers []layer) {
	for _, b := range blows[kind] {
		for _, l := range timbres[material] {
			l.start = b.start
			l.seconds *= b.stretch
			l.gain *= b.gain
			l.from, l.to = l.from*b.pitch, l.to*b.pitch
			layers = append(layers, l)
		}
	}
	if kind == Break && material == Glass {
		layers = append(layers, notes(0.035, 0.22, 0.1, 4100, 2900, 5300, 3500, 6100, 4600, 3100)...)
	}
	return slices.Concat(layers, tunes[kind], calls[kind], actions[kind])
}
