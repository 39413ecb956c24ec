// Package ui is a small immediate-mode interface toolkit. It needs no window: events go in, and
// triangles that sample one picture come out.
//
//	u := ui.New(desktop)
//	u.Resize(1280, 720, 1)
//	u.Pass(event, func() {
//		if u.Button(u.Bounds().Centre(200, ui.Line), "Play", ui.Primary) {
//			play()
//		}
//	})
//	draw(u.Vertices, u.Atlas)
//
// A pass takes one event, so that clicks and keys act in order however slow the frames are. The
// pass that is drawn takes none. A control both draws itself and reports whether it was used, so its
// call is usually the condition of an if. Lengths are in points, from the top left.
package ui
