package desktop

import (
	"testing"

	"github.com/go-gl/glfw/v3.3/glfw"
)

func TestCtrlIsControlEverywhereAndCommandIsOnMacOS(t *testing.T) {
	for _, c := range []struct {
		system string
		held   glfw.ModifierKey
		want   bool
	}{
		{"darwin", glfw.ModControl, true},
		{"darwin", glfw.ModSuper | glfw.ModShift, true},
		{"darwin", glfw.ModAlt | glfw.ModShift, false},
		{"windows", glfw.ModControl, true},
		{"windows", glfw.ModSuper, false},
		{"linux", glfw.ModSuper, false},
	} {
		if got := controlHeld(c.system, c.held); got != c.want {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}

func TestWheelStillTurnsUnderShiftOnMacOS(t *testing.T) {
	for _, c := range []struct {
		system         string
		sideways, away float64
		shift          bool
		want           float32
	}{
		{"darwin", -2, 0, true, -2},
		{"darwin", 0.25, 1, true, 1},
		{"darwin", 2, 0, false, 0},
		{"linux", 2, 0, true, 0},
		{"windows", 0, 3, true, 3},
	} {
		if got := wheelNotches(c.system, c.sideways, c.away, c.shift); got != c.want {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}
