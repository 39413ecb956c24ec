package hud

import (
	"slices"
	"testing"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/app/ui"
	"terrace.example/terrace/protocol"
)

const editorTitle = "Write on the sign"

// withNewSign returns a rig whose player has just placed a sign.
func withNewSign(t *testing.T) *rig {
	r := newRig(t, game.Survival)
	r.give("terrace:sign", 1)
	r.lookDown()
	r.Press(ui.MouseRight)
	r.Sees(editorTitle)
	return r
}

func (r *rig) showsSign(front string) {
	r.t.Helper()
	r.Until("saw the sign", func() bool {
		return slices.ContainsFunc(r.client.NearSigns(), func(s protocol.Sign) bool { return s.Front == front })
	})
}

func TestPlacedSignIsWrittenOnAndOpensAgainWithItsText(t *testing.T) {
	r := withNewSign(t)
	r.Write("Φούρνος")
	r.Press(ui.Enter, ui.ArrowDown)
	r.Write("open")
	r.Press(ui.Escape)
	r.showsSign("Φούρνος\n\nopen")
	r.Until("closed the screen", func() bool { return r.deck.Top() == nil })

	r.deck.MoveMouse(0, -20/degreesPerPixel) // from its foot to its board
	r.Press(ui.MouseRight)
	r.Sees("Φούρνος")
	r.Write("!")
	r.Click("Done")
	r.showsSign("Φούρνος!\n\nopen")
}

func TestPastedLinesKeepApartAsFarAsTheSignGoes(t *testing.T) {
	r := withNewSign(t)
	for _, pasted := range []string{"Привет\n", "你好\r\n\r\nשלום\r\none too many"} {
		r.Clipboard = pasted
		r.deck.Handle(ui.Event{Kind: ui.Press, Key: "V", Char: 'v', Control: true})
		r.Press(ui.Enter)
	}
	r.showsSign("Привет\n你好\n\nשלום")
}

func TestRefusedTextStaysInTheEditor(t *testing.T) {
	r := withNewSign(t)
	r.console("pause")
	r.Write("Bakery")
	r.Click("Done")
	r.Sees("paused")
	r.console("resume")
	r.Click("Done")
	r.showsSign("Bakery")
}
