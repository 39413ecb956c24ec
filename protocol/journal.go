package protocol

import "terrace.example/terrace/terrain"

// The limits of a [Journal].
const (
	MaxGraves = 8
	MaxPins   = 64
	// MaxPinName is in characters.
	MaxPinName = 32
	maxLessons = 256
)

// Journal is a player's own places, and how far they have come. It is sent on joining and whenever it changes.
type Journal struct {
	// They come back after a death at Bed if HasBed is set, and otherwise at Spawn.
	HasBed     bool
	Bed, Spawn terrain.BlockPos
	// Graves is where things lie that they have died with, the newest first.
	Graves []terrain.BlockPos
	Pins   []Place
	// Guide is empty in creative mode.
	Guide []Lesson
}

// Place is one that a player has pinned on their map.
type Place struct {
	Name string
	At   terrain.BlockPos
}

// Lesson is one step of the guide.
type Lesson struct {
	// Name is for programs, and Title for people.
	Name, Title string
	// Text says how it is done. It has DIG, USE, JUMP, SNEAK, INVENTORY and MAP where those keys go.
	Text string
	// Aside is set if the way to the end does not lead through it.
	Aside bool
	Done  bool
}

func (m *Journal) fields(c *codec) {
	c.flag("has_bed", &m.HasBed)
	namedPos(c, "bed", &m.Bed)
	namedPos(c, "spawn", &m.Spawn)
	list(c, "graves", &m.Graves, MaxGraves, blockPos)
	rows(c, "pins", &m.Pins, MaxPins, func(c *codec, pin *Place) {
		c.text("name", &pin.Name)
		blockPos(c, &pin.At)
	})
	rows(c, "guide", &m.Guide, maxLessons, func(c *codec, l *Lesson) {
		c.text("name", &l.Name)
		c.text("title", &l.Title)
		c.text("text", &l.Text)
		c.flag("aside", &l.Aside)
		c.flag("done", &l.Done)
	})
}

func namedPos(c *codec, name string, p *terrain.BlockPos) {
	for axis, coordinate := range [...]*int32{&p.X, &p.Y, &p.Z} {
		signed(c, c.axisName(name, axis), coordinate)
	}
}
