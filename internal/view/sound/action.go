package sound

// GustSeconds is how often a [Wind] or a [Gale] must be cued, for them to run together.
const GustSeconds = 0.35

// actions is the sounds of fighting and of riding.
var actions = [kinds][]layer{
	Draw: {
		{wave: voice, seconds: 0.85, attack: 0.25, gain: 0.13, from: 24, to: 75, formant: 760, sharp: 6},
		{wave: hiss, seconds: 0.4, attack: 0.1, gain: 0.05, from: 1800, to: 2800, sharp: 2},
	},
	Twang: {
		{wave: voice, seconds: 0.16, gain: 0.3, from: 190, to: 150, formant: 480, sharp: 1.5, quaver: 40},
		{wave: sine, seconds: 0.3, gain: 0.35, from: 200, to: 160},
		{wave: hiss, seconds: 0.35, attack: 0.03, gain: 0.18, from: 3400, to: 1100, sharp: 2.5},
	},
	Thud: {
		{wave: sine, seconds: 0.1, gain: 0.55, from: 280, to: 120},
		{wave: hiss, seconds: 0.04, gain: 0.45, from: 1700, to: 900, sharp: 1.5},
		{wave: voice, start: 0.02, seconds: 0.24, gain: 0.12, from: 46, to: 38, formant: 520, sharp: 4},
	},
	Clang: {
		{wave: sine, seconds: 0.16, gain: 0.55, from: 190, to: 130},
		{wave: hiss, seconds: 0.05, gain: 0.5, from: 2000, to: 1200, sharp: 1.5},
		{wave: sine, seconds: 0.45, gain: 0.2, from: 840, to: 830},
		{wave: sine, seconds: 0.3, gain: 0.12, from: 2230, to: 2210},
	},
	Swell: {
		{wave: voice, seconds: 1.6, attack: 1.1, gain: 0.3, from: 90, to: 480, formant: 900, sharp: 2, quaver: 14},
		{wave: hiss, seconds: 1.8, attack: 0.7, gain: 0.26, from: 900, to: 5000, sharp: 3},
	},
	Burst: {
		{wave: sine, seconds: 0.6, gain: 0.9, from: 130, to: 32},
		{wave: hiss, seconds: 1.1, gain: 0.8, from: 1500, to: 130, sharp: 0.6},
		{wave: grit, start: 0.15, seconds: 1.1, attack: 0.1, gain: 0.15, from: 3000, to: 1500, sharp: 1, grains: 150},
	},
	Stomp: {
		{wave: sine, seconds: 0.3, attack: 0.005, gain: 0.55, from: 85, to: 40},
		{wave: grit, seconds: 0.25, gain: 0.25, from: 600, to: 300, sharp: 1, grains: 250},
	},
	Slam: {
		{wave: sine, seconds: 0.9, gain: 0.95, from: 95, to: 28},
		{wave: hiss, seconds: 0.35, gain: 0.7, from: 900, to: 160, sharp: 0.8},
		{wave: grit, start: 0.08, seconds: 1.3, attack: 0.05, gain: 0.4, from: 1100, to: 350, sharp: 1.2, grains: 110},
	},
	Poof: {{wave: hiss, seconds: 0.4, attack: 0.03, gain: 0.22, from: 1400, to: 350, sharp: 0.8}},
	Row: append(bubbles(5, 0.06),
		layer{wave: hiss, seconds: 0.7, attack: 0.1, gain: 0.22, from: 500, to: 1700, sharp: 0.9},
		layer{wave: sine, seconds: 0.09, gain: 0.14, from: 190, to: 160}),
	Unfurl: append(
		repeated(layer{wave: hiss, seconds: 0.09, gain: 0.25, from: 700, to: 400, sharp: 0.8}, 3, 0.06, 1.2),
		layer{wave: hiss, start: 0.18, seconds: 0.35, attack: 0.01, gain: 0.55, from: 330, to: 120, sharp: 0.9}),
	Wind: {{wave: hiss, seconds: 1.6, attack: 0.6, gain: 0.2, from: 300, to: 380, sharp: 0.9}},
	Gale: {
		{wave: hiss, seconds: 1.6, attack: 0.6, gain: 0.17, from: 900, to: 1200, sharp: 0.8},
		{wave: hiss, seconds: 1.6, attack: 0.6, gain: 0.05, from: 1500, to: 1750, sharp: 12},
	},
}
