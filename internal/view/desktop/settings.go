package desktop

import (
	"image"

	"github.com/go-gl/glfw/v3.3/glfw"

	"terrace.example/terrace/internal/view/display"
)

// apply brings the window into line with the settings.
func (w *Window) apply(settings display.Settings) {
	if w.settings != nil && *w.settings == settings {
		return
	}
	w.settings = new(settings)
	w.speaker.SetVolume(settings.Volume)
	if full := w.glfw.GetMonitor() != nil; full != settings.FullScreen {
		w.setFullScreen(settings.FullScreen)
	}
	if settings.VSync {
		glfw.SwapInterval(1)
	} else {
		glfw.SwapInterval(0)
	}
}

func (w *Window) setFullScreen(on bool) {
	if !on {
		w.glfw.SetMonitor(nil, w.windowed.Min.X, w.windowed.Min.Y, w.windowed.Dx(), w.windowed.Dy(), 0)
	} else if monitor := w.monitor(); monitor != nil {
		w.windowed = w.bounds()
		mode := monitor.GetVideoMode()
		w.glfw.SetMonitor(monitor, 0, 0, mode.Width, mode.Height, mode.RefreshRate)
	}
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
