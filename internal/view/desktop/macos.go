package desktop

import "github.com/go-gl/glfw/v3.3/glfw"

// This file holds the ways in which macOS differs. Each takes the system's name, so that any system can test it.

// GLFW would make an app's Resources folder the working directory, and relative paths in flags would lead there.
// Other systems ignore the hint.
func init() { glfw.InitHint(glfw.CocoaChdirResources, glfw.False) }

// controlHeld reports whether the key for shortcuts is down. On macOS, Command is the usual one, but it and Q quit
// the program, so dropping a stack needs Ctrl to count too.
func controlHeld(system string, held glfw.ModifierKey) bool {
	return held&glfw.ModControl != 0 || system == "darwin" && held&glfw.ModSuper != 0
}

// wheelNotches returns how far the wheel turned away from the player. While Shift is down, as it is for a player who
// sneaks, macOS reports a mouse's wheel as turning sideways. A touchpad keeps its directions.
func wheelNotches(system string, sideways, away float64, shift bool) float32 {
	if system == "darwin" && shift && away == 0 {
		return float32(sideways)
	}
	return float32(away)
}
