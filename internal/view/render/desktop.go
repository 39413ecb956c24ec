package render

import (
	"image"

	"github.com/go-gl/glfw/v3.3/glfw"

	"terrace.example/terrace/client"
	"terrace.example/terrace/internal/app/prefs"
	"terrace.example/terrace/internal/app/screens"
	"terrace.example/terrace/internal/view/scene"
	"terrace.example/terrace/internal/view/sound"
	"terrace.example/terrace/runtime"
)

// Expect implements [screens.Window]. Meshing starts at once, as the window may still be opening.
func (w *Window) Expect(rt *runtime.Runtime, c *client.Client) {
	builder := scene.NewBuilder(rt)
	c.Watch(builder)
	w.expected.Store(builder)
}

// Paste implements [screens.Window].
func (*Window) Paste() string { return glfw.GetClipboardString() }

// Copy implements [screens.Window].
func (*Window) Copy(text string) { glfw.SetClipboardString(text) }

// Eye implements [screens.Window].
func (w *Window) Eye(self client.Self) [3]float64 { return w.scenery.eye(self) }

// Swing implements [screens.Window].
func (w *Window) Swing() { w.scenery.swing() }

// Sound implements [screens.Window].
func (w *Window) Sound(s screens.Sound) {
	w.scenery.speaker.Play(sound.Cue{Kind: [...]sound.Kind{screens.Click: sound.Click, screens.Crafted: sound.Craft, screens.Chime: sound.Chime}[s]})
}

// apply brings the window into line with the settings.
func (w *Window) apply(now prefs.Prefs) {
	was := w.prefs
	w.prefs = &now
	if was != nil && *was == now {
		return
	}
	w.scenery.speaker.SetVolume(float64(now.Volume) / 100)
	switch full := w.glfw.GetMonitor() != nil; {
	case now.FullScreen && !full && w.monitor() != nil:
		w.windowed.Min.X, w.windowed.Min.Y = w.glfw.GetPos()
		w.windowed.Max = w.windowed.Min.Add(image.Pt(w.glfw.GetSize()))
		mode := w.monitor().GetVideoMode()
		w.glfw.SetMonitor(w.monitor(), 0, 0, mode.Width, mode.Height, mode.RefreshRate)
	case !now.FullScreen && full:
		w.glfw.SetMonitor(nil, w.windowed.Min.X, w.windowed.Min.Y, w.windowed.Dx(), w.windowed.Dy(), 0)
	}
	glfw.SwapInterval(int(oneIf(now.VSync)))
}

// monitor returns the one that the middle of the window is on.
func (w *Window) monitor() *glfw.Monitor {
	middle := image.Pt(w.glfw.GetPos()).Add(image.Pt(w.glfw.GetSize()).Div(2))
	for _, m := range glfw.GetMonitors() {
		if mode := m.GetVideoMode(); mode != nil && middle.Sub(image.Pt(m.GetPos())).In(image.Rect(0, 0, mode.Width, mode.Height)) {
			return m
		}
	}
	return glfw.GetPrimaryMonitor()
}
