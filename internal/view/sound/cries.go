package sound

// cries gives the meaning of a creature's Cry: the sound of its call or its pain, and that of its death.
var cries = map[string]struct{ alive, dying Kind }{
	"voice":   {Hurt, Death},
	"bleat":   {Bleat, Bleat},
	"grunt":   {Grunt, Grunt},
	"growl":   {Growl, Growl},
	"chirp":   {Chirp, Chirp},
	"moo":     {Moo, Moo},
	"cluck":   {Cluck, Cluck},
	"plop":    {Plop, Plop},
	"song":    {Song, Squeak},
	"rasp":    {Rasp, Rasp},
	"clatter": {Clatter, Clatter},
	"hiss":    {Hiss, Hiss},
	"wheeze":  {Wheeze, Wheeze},
	"snort":   {Snort, Growl},
	"squeak":  {Squeak, Squeak},
	"rumble":  {Rumble, Crumble},
}

// Cry returns the sound of a creature's cry, unless this program does not know it.
func Cry(name string, dying bool) (Kind, bool) {
	cry, known := cries[name]
	if dying {
		return cry.dying, known
	}
	return cry.alive, known
}

// repeated returns a layer some times over, each some seconds after the last and higher by a factor.
func repeated(l layer, times int, gap, rise float32) (run []layer) {
	for range times {
		run = append(run, l)
		l.start += gap
		l.from, l.to = l.from*rise, l.to*rise
	}
	return run
}

// calls is the cries that [tunes] lacks.
var calls = [kinds][]layer{
	Moo: {
		{wave: voice, seconds: 0.55, attack: 0.2, gain: 0.3, from: 105, to: 135, formant: 260, sharp: 3},
		{wave: voice, start: 0.25, seconds: 1.1, attack: 0.15, gain: 0.42, from: 138, to: 100, formant: 520, sharp: 3},
	},
	Cluck: append(
		repeated(layer{wave: voice, seconds: 0.08, gain: 0.24, from: 400, to: 300, formant: 900, sharp: 4}, 3, 0.14, 1),
		layer{wave: voice, start: 0.44, seconds: 0.26, gain: 0.26, from: 430, to: 660, formant: 1300, sharp: 4}),
	Plop: bubbles(2, 0.09),
	Song: append(
		repeated(layer{wave: sine, seconds: 0.16, attack: 0.03, gain: 0.13, from: 2500, to: 3500}, 2, 0.19, 1.06),
		repeated(layer{wave: sine, start: 0.42, seconds: 0.07, gain: 0.1, from: 4300, to: 3300}, 6, 0.06, 0.96)...),
	Rasp: {
		{wave: hiss, seconds: 0.9, attack: 0.35, gain: 0.16, from: 900, to: 1700, sharp: 5},
		{wave: voice, start: 0.3, seconds: 0.6, attack: 0.1, gain: 0.24, from: 42, to: 30, formant: 1100, sharp: 5},
	},
	Clatter: repeated(layer{wave: hiss, seconds: 0.03, gain: 0.32, from: 2600, to: 2100, sharp: 7}, 9, 0.05, 0.97),
	Hiss: {
		{wave: hiss, seconds: 0.8, attack: 0.08, gain: 0.2, from: 4200, to: 6200, sharp: 2.5},
		{wave: grit, start: 0.1, seconds: 0.6, attack: 0.1, gain: 0.2, from: 1500, to: 1900, sharp: 5, grains: 45},
	},
	Wheeze: {
		{wave: hiss, seconds: 0.6, attack: 0.3, gain: 0.18, from: 800, to: 1500, sharp: 9},
		{wave: hiss, start: 0.45, seconds: 0.7, attack: 0.08, gain: 0.2, from: 1200, to: 450, sharp: 6},
	},
	Snort: append(
		repeated(layer{wave: hiss, seconds: 0.26, attack: 0.02, gain: 0.4, from: 750, to: 380, sharp: 2}, 2, 0.24, 0.9),
		layer{wave: voice, seconds: 0.8, attack: 0.2, gain: 0.4, from: 66, to: 48, formant: 300, sharp: 3, quaver: 27}),
	Squeak: repeated(layer{wave: sine, seconds: 0.08, attack: 0.01, gain: 0.16, from: 5200, to: 3400}, 3, 0.09, 1.05),
	Rumble: {
		{wave: voice, seconds: 2, attack: 0.4, gain: 0.55, from: 52, to: 38, formant: 190, sharp: 2.5, quaver: 5},
		{wave: grit, seconds: 1.7, attack: 0.4, gain: 0.25, from: 420, to: 260, sharp: 1.2, grains: 160},
		{wave: sine, seconds: 2, attack: 0.6, gain: 0.1, from: 311, to: 294},
	},
	Crumble: append(
		repeated(layer{wave: sine, seconds: 0.4, gain: 0.5, from: 110, to: 45}, 4, 0.27, 0.9),
		layer{wave: grit, seconds: 2.4, attack: 0.1, gain: 0.55, from: 900, to: 220, sharp: 1, grains: 120},
		layer{wave: sine, seconds: 2.4, attack: 0.05, gain: 0.16, from: 620, to: 150}),
}
