package menus

import (
	"math"

	"terrace.example/terrace/internal/app/ui"
)

// ridge is one range of the hills behind the menus.
type ridge struct {
	// block is the width of a step, in points.
	block float32
	// foot is how far down the window the ridge is at its lowest, and rise is how far it goes up from there. Both
	// are parts of the window's height.
	foot, rise float32
	// haze is how much of its colour is the sky's.
	haze float32
}

// ridges goes from far to near.
var ridges = []ridge{
	{8, 0.56, 0.20, 0.78},
	{13, 0.68, 0.17, 0.55},
	{21, 0.80, 0.14, 0.28},
	{34, 0.93, 0.12, 0},
}

// drawHills draws ranges of terraces against the sky, paler with distance.
func drawHills(u *ui.UI) {
	haze, window := ui.RGB(0xb4cfe6), u.Bounds()
	for i, r := range ridges {
		grass, earth := ui.RGB(0x5c9a45).Mix(haze, r.haze), ui.RGB(0x2f5a3a).Mix(haze, r.haze)
		upper, lower := earth.Mix(grass, 0.35), earth.Mix(ui.Black, 0.25*(1-r.haze))
		bottom := window.H * min(r.foot+0.14, 1)
		for step := range int(window.W/r.block) + 1 {
			x := float32(step) * r.block
			along := float64(x)/170 + 2.3*float64(i)
			swell := float32(math.Sin(along)+0.5*math.Sin(2.3*along+1)+0.25*math.Sin(5.1*along))/3.5 + 0.5
			top := float32(int(window.H*(r.foot-r.rise*swell)/r.block)) * r.block
			u.Gradient(ui.Rect{X: x, Y: top, W: r.block, H: bottom - top}, upper, lower)
			u.Fill(ui.Rect{X: x, Y: top, W: r.block, H: r.block * 0.4}, grass)
		}
	}
}
