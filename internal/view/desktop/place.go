package desktop

import (
	"image"

	"github.com/go-gl/glfw/v3.3/glfw"

	"terrace.example/terrace/internal/view/placement"
)

// showInPlace shows a hidden window where it was last time, or where there is room for it.
func (w *Window) showInPlace() {
	w.place = placement.Load(w.options.PlaceFile)
	w.place.Bounds = w.desktop().Fit(w.place.Bounds, image.Pt(w.glfw.GetSize()))
	// The place comes first, as Windows resizes a window that moves to a monitor with another scale.
	w.glfw.SetPos(w.place.Bounds.Min.X, w.place.Bounds.Min.Y)
	w.glfw.SetSize(w.place.Bounds.Dx(), w.place.Bounds.Dy())
	if w.place.Maximised {
		w.glfw.Maximize() //nolint:misspell // GLFW's name
	}
	w.glfw.Show()
}

// notePlace notes where the window is, unless it is minimised or fills the screen.
func (w *Window) notePlace() {
	if w.glfw.GetMonitor() != nil || w.glfw.GetAttrib(glfw.Iconified) == glfw.True {
		return
	}
	w.place.Maximised = w.glfw.GetAttrib(glfw.Maximized) == glfw.True //nolint:misspell // GLFW's name
	if !w.place.Maximised || w.place.Bounds.Empty() {
		w.place.Bounds = w.bounds()
	}
}

func (w *Window) savePlace() {
	w.notePlace()
	if err := placement.Save(w.options.PlaceFile, w.place); err != nil {
		w.options.Logger.Warn("cannot remember where the window was", "error", err.Error())
	}
}

func (w *Window) setFullScreen(on bool) {
	if !on {
		to := w.desktop().Fit(w.place.Bounds, w.place.Bounds.Size()) // its monitor may have gone meanwhile
		w.glfw.SetMonitor(nil, to.Min.X, to.Min.Y, to.Dx(), to.Dy(), 0)
		return
	}
	monitor := w.monitor()
	if monitor == nil {
		return
	}
	if mode := monitor.GetVideoMode(); mode != nil {
		w.notePlace()
		w.glfw.SetMonitor(monitor, 0, 0, mode.Width, mode.Height, mode.RefreshRate)
	}
}

// desktop returns the room that there is for the window now.
func (w *Window) desktop() (d placement.Desktop) {
	for _, m := range glfw.GetMonitors() { // the primary is first
		x, y, width, height := m.GetWorkarea()
		d.WorkAreas = append(d.WorkAreas, image.Rect(x, y, x+width, y+height))
	}
	d.Frame.Left, d.Frame.Top, d.Frame.Right, d.Frame.Bottom = w.glfw.GetFrameSize()
	return d
}

// bounds returns where the window is on the desktop.
func (w *Window) bounds() image.Rectangle {
	return image.Rectangle{Max: image.Pt(w.glfw.GetSize())}.Add(image.Pt(w.glfw.GetPos()))
}

// monitor returns the monitor that the middle of the window is on.
func (w *Window) monitor() *glfw.Monitor {
	bounds := w.bounds()
	middle := bounds.Min.Add(bounds.Size().Div(2))
	for _, m := range glfw.GetMonitors() {
		mode := m.GetVideoMode()
		if mode != nil && middle.Sub(image.Pt(m.GetPos())).In(image.Rect(0, 0, mode.Width, mode.Height)) {
			return m
		}
	}
	return glfw.GetPrimaryMonitor()
}
