package models

// Events is what an actor did in a frame that can be heard, or that raises dust.
type Events uint32

// The events. Called is a creature's cry.
const (
	Stepped Events = 1 << iota
	Landed
	Splashed
	Stroked
	Swung
	WasHurt
	Died
	Called
	Drew     // a bow
	Loosed   // an arrow
	Swelled  // before it bursts
	Burst    // as it went
	Stomped  // a heavy footfall
	Slammed  // the ground, with its fists
	Struck   // the end of a missile's flight
	Faded    // a body has gone
	Blocked  // a blow, with a shield
	Rowed    // a stroke of the oars
	Unfurled // a glider
	Yearned  // for a mate
)
