package browser

import (
	"bytes"
	"image"
	"log/slog"
	"path"

	"terrace.example/terrace/client"
	"terrace.example/terrace/internal/app/ui"
	"terrace.example/terrace/internal/view/dom"
	"terrace.example/terrace/internal/view/projector"
	"terrace.example/terrace/internal/view/sound"
	"terrace.example/terrace/internal/view/texture"
	"terrace.example/terrace/runtime"
)

// Window is a [display.Window]. Only the goroutine that calls [Window.Show] may use it, but for [Window.Expect].
type Window struct {
	*projector.Projector
	tab     *Tab
	rt      *runtime.Runtime
	log     *slog.Logger
	speaker *sound.Speaker
	gl      *webGL
	input   dom.Input
	figures figures
}

// NewWindow returns the window of a tab. Its preset is known at once.
func NewWindow(tab *Tab, rt *runtime.Runtime, log *slog.Logger) *Window {
	speaker := sound.Open()
	w := &Window{
		Projector: projector.New(rt, log, speaker, tab.link.Query().Get("debug-view")),
		tab:       tab, rt: rt, log: log, speaker: speaker, gl: newWebGL(), figures: figures{Stage: "loading"},
	}
	w.Fed = true
	w.Identify(w.gl.Renderer(), w.gl.about("vendor"), w.gl.about("version"))
	return w
}

// Expect implements [display.Window]. It waits for the textures, as no ground can be drawn without them and meshing
// would take the thread from them.
func (w *Window) Expect(c *client.Client) {
	w.figures.JoinedMs, w.figures.GroundMs, w.figures.CompleteMs = w.tab.age(), 0, 0
	host.Call("forgetTurns")
	texture.Prepare()
	w.Projector.Expect(c)
}

// KeyLabel implements [display.Window].
func (w *Window) KeyLabel(key ui.Key) string { return w.input.KeyLabel(key) }

// HasKey implements [display.Window]. A browser does not say which keys there are.
func (*Window) HasKey(ui.Key) bool { return true }

// Paste implements [display.Window].
func (w *Window) Paste() string { return w.input.Clipboard }

// Copy implements [display.Window].
func (w *Window) Copy(text string) {
	w.input.Clipboard = text
	request("copy", text)
}

// savePicture offers a picture as a download, under the last part of a path.
func (w *Window) savePicture(file string, picture image.Image) error {
	var encoded bytes.Buffer
	if err := projector.EncodePicture(&encoded, picture); err != nil {
		return err
	}
	w.tab.Download(path.Base(file), encoded.Bytes())
	return nil
}

// playSounds gives the page the sounds that have been cued.
func (w *Window) playSounds() {
	samples, clips, stop := w.speaker.Take()
	if stop {
		requestWith("stopClips", 0, nil)
	}
	if len(samples) > 0 {
		requestWith("play", sound.Rate, samples)
	}
	for _, clip := range clips {
		requestWith("playClip", sound.ClipRate, clip)
	}
}
