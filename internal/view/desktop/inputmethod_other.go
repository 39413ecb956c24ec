//go:build !windows

package desktop

import (
	"image"

	"github.com/go-gl/glfw/v3.3/glfw"
)

// placeInputMethod has nothing to do: only on Windows does GLFW hide the keys that an input method takes.
func placeInputMethod(*glfw.Window, image.Rectangle) {}
