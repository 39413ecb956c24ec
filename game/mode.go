package game

import (
	"fmt"
	"strings"
)

// Mode is the way that a world is played.
type Mode uint8

// In creative mode blocks are free and nothing hurts. In survival everything is dug or made.
const (
	Creative Mode = iota
	Survival
)

func (m Mode) String() string {
	if m == Survival {
		return "survival"
	}
	return "creative"
}

// MarshalText returns the mode's name.
func (m Mode) MarshalText() ([]byte, error) { return []byte(m.String()), nil }

// UnmarshalText reads a mode's name, in any letter case.
func (m *Mode) UnmarshalText(text []byte) error {
	for _, mode := range []Mode{Creative, Survival} {
		if strings.EqualFold(strings.TrimSpace(string(text)), mode.String()) {
			*m = mode
			return nil
		}
	}
	return fmt.Errorf("there is no mode %.40q; choose creative or survival", text)
}

// The rules that a client shows, as well as the server keeps.
const (
	// MaxHealth is ten hearts, in halves.
	MaxHealth = 20
	// MaxFood is a full stomach.
	MaxFood = 20
	// MaxAir is how many seconds a breath lasts.
	MaxAir = 15
	// DrawTicks is how long a bow takes to draw fully.
	DrawTicks = 20
	// MaxSphere is the largest radius of the sphere tool, in blocks: with a player's reach, it stays
	// within the cells that the server holds around them.
	MaxSphere = 8
)
