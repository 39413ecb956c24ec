package bot

import (
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// Journal is the player's own places, and the guide's lessons.
type Journal struct {
	Bed     *[3]int32  `json:"bed,omitempty"`
	Graves  [][3]int32 `json:"graves,omitempty"`
	Pins    []Pin      `json:"pins,omitempty"`
	Lessons []Lesson   `json:"lessons,omitempty"`
}

// Pin is a place on the player's map.
type Pin struct {
	Name string   `json:"name"`
	At   [3]int32 `json:"at"`
}

// Lesson is a step of the guide.
type Lesson struct {
	Name  string `json:"name"`
	Title string `json:"title"`
	Text  string `json:"text"`
	Aside bool   `json:"aside,omitempty"`
	Done  bool   `json:"done"`
}

func triple(at terrain.BlockPos) [3]int32 { return [3]int32{at.X, at.Y, at.Z} }

func journalOf(told protocol.Journal) *Journal {
	j := new(Journal)
	if told.HasBed {
		j.Bed = new(triple(told.Bed))
	}
	for _, at := range told.Graves {
		j.Graves = append(j.Graves, triple(at))
	}
	for _, pin := range told.Pins {
		j.Pins = append(j.Pins, Pin{pin.Name, triple(pin.At)})
	}
	for _, lesson := range told.Guide {
		j.Lessons = append(j.Lessons, Lesson(lesson))
	}
	return j
}
