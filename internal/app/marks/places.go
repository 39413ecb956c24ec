package marks

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"terrace.example/terrace/internal/app/screen"
	"terrace.example/terrace/terrain"
)

// MiddleOf returns the middle of a block's floor.
func MiddleOf(at terrain.BlockPos) mgl64.Vec3 {
	return mgl64.Vec3{float64(at.X) + 0.5, float64(at.Y), float64(at.Z) + 0.5}
}

// BlockOf returns the block that holds a place, or the nearest that the world has.
func BlockOf(pos mgl64.Vec3) terrain.BlockPos {
	whole := func(metres float64) int32 { return int32(min(max(math.Floor(metres), -terrain.Edge), terrain.Edge)) }
	return terrain.BlockPos{X: whole(pos[0]), Y: whole(pos[1]), Z: whole(pos[2])}
}

// Coordinates returns a place as a player reads it.
func Coordinates(at terrain.BlockPos) string { return fmt.Sprintf("%d, %d, %d", at.X, at.Y, at.Z) }

// HowFar returns a distance, in enough detail to show that it is shrinking.
func HowFar(metres float64) string {
	if metres >= 1000 && metres < 19_950 {
		return fmt.Sprintf("%.1f km", metres/1000)
	}
	return screen.Distance(int(metres))
}

// BearingOf returns the degrees from north to a step, clockwise.
func BearingOf(east, south float64) float64 { return mgl64.RadToDeg(math.Atan2(east, -south)) }

// WhichWay returns the length and the direction of a step, as in "240 m north-east".
func WhichWay(step mgl64.Vec3) string {
	points := [...]string{"north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"}
	return HowFar(step.Len()) + " " + points[int(math.Round(BearingOf(step[0], step[2])/45))&7]
}

// WayFrom says where one place lies from another, as in "240 m north-east of there and 60 m down".
func WayFrom(from, to terrain.BlockPos) string {
	const near = 8
	step := MiddleOf(to).Sub(MiddleOf(from))
	rise := step[1]
	step[1] = 0
	climb := HowFar(rise) + " up"
	if rise < 0 {
		climb = HowFar(-rise) + " down"
	}
	switch level := math.Abs(rise) < 2*near; {
	case step.Len() < near && level:
		return "close by"
	case step.Len() < near:
		return climb + " from there"
	case level:
		return WhichWay(step) + " of there"
	}
	return WhichWay(step) + " of there and " + climb
}
