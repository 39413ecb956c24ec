package console

import (
	"fmt"
	"math"

	"terrace.example/terrace/internal/land/survey"
	"terrace.example/terrace/internal/text/words"
	"terrace.example/terrace/terrain"
)

// locatePlace answers with the nearest landmark or biome of a kind.
func locatePlace(c *call, kind string, from terrain.BlockPos) (string, error) {
	place, err := survey.Locate(c.context(), c.Host.Cells(), kind, from)
	if err != nil {
		return "", err
	}
	result := fmt.Sprintf("%d %d %d", place.At.X, place.At.Y, place.At.Z)
	verb := "is"
	if words.IsPlural(place.Kind) {
		verb = "are"
	}
	c.tell("The nearest %s %s at %s, %s.", words.Name(place.Kind), verb, result, wayTo(place.At, from))
	return result, nil
}

// compass is the bearings, clockwise from north, which is along −Z.
var compass = []string{"north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"}

// wayTo says how far one place is from another over the map, and in which direction.
func wayTo(to, from terrain.BlockPos) string {
	east, north := float64(to.X)-float64(from.X), float64(from.Z)-float64(to.Z)
	metres := math.Hypot(east, north)
	if metres < 1 {
		return "on that very spot"
	}
	point := int(math.Round(math.Atan2(east, north) / (2 * math.Pi) * float64(len(compass))))
	return fmt.Sprintf("%.0f m to the %s", metres, compass[(point+len(compass))%len(compass)])
}
