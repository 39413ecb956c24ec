package game

import (
	"fmt"
	"strings"
)

// Difficulty is how hard survival is.
type Difficulty int8

// The difficulties. In a peaceful world nothing hunts, and nobody gets hungry. In a hard one hunger kills.
const (
	Peaceful Difficulty = iota - 2
	Easy
	Normal
	Hard
)

func (d Difficulty) String() string {
	return [...]string{"peaceful", "easy", "normal", "hard"}[min(max(d, Peaceful), Hard)-Peaceful]
}

// MarshalText returns the difficulty's name.
func (d Difficulty) MarshalText() ([]byte, error) { return []byte(d.String()), nil }

// UnmarshalText reads a difficulty's name, in any letter case.
func (d *Difficulty) UnmarshalText(text []byte) error {
	for known := Peaceful; known <= Hard; known++ {
		if strings.EqualFold(strings.TrimSpace(string(text)), known.String()) {
			*d = known
			return nil
		}
	}
	return fmt.Errorf("there is no difficulty %.40q; choose peaceful, easy, normal or hard", text)
}
