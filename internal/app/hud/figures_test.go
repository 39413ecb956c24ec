package hud

import (
	"errors"
	"testing"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/view/display"
)

func TestFiguresNameTheDriverAndWhatHasFailed(t *testing.T) {
	r := newRig(t, game.Creative)
	r.Machine = display.Machine{Driver: "softpipe", Quality: display.Medium, Scale: 0.85}
	r.Press("F3")
	r.wantShown("driver: softpipe quality medium, render scale 85%, 0 GL errors", true)
	r.wantShown("sound", false)
	r.Machine.GLErrors, r.Machine.LastGLError = 3, "GL_OUT_OF_MEMORY"
	r.Machine.SoundErr = errors.New("no device")
	r.wantShown("3 GL errors, the last GL_OUT_OF_MEMORY sound: no device", true)
}

func TestDetailFollowsTheDriverOnceItIsKnown(t *testing.T) {
	r := newRig(t, game.Creative)
	r.Suits.Detail = 16
	r.Until("had the detail", func() bool { return r.client.View().Detail == 16 })
}
