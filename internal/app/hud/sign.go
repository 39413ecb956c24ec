package hud

import (
	"fmt"
	"strings"
	"sync/atomic"

	"github.com/go-gl/mathgl/mgl32"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/app/screen"
	"terrace.example/terrace/internal/app/ui"
	"terrace.example/terrace/internal/view/lettering"
	"terrace.example/terrace/internal/world/contents"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// signEditor is the screen on which one side of a sign is written.
type signEditor struct {
	*play
	at   terrain.BlockPos
	back bool
	// saved is that side's text as it was read.
	saved string
	lines [contents.SignLines]ui.Field
	// sending is set from Done until outcome has the server's answer. Refusal is why it said no.
	sending bool
	outcome atomic.Pointer[error]
	refusal string
}

// askForSign has the editor opened once a sign's text has come. Any goroutine may call it.
func (p *play) askForSign(at terrain.BlockPos) {
	p.client.ReadSign(at, func(sign protocol.Sign, err error) {
		p.refused(err)
		if err == nil {
			p.signToEdit.Store(&sign)
		}
	})
}

// editsOncePlaced returns what takes the answer to placing a sign, which goes before the aimed block or replaces it.
func (p *play) editsOncePlaced(aim game.Aim) func(error) {
	at := aim.Before
	if game.Replaceable(p.client.BlockAt(aim.At)) {
		at = aim.At
	}
	return func(err error) {
		p.refused(err)
		if err == nil {
			p.askForSign(at)
		}
	}
}

// followSign opens the editor on the side that the player sees, unless they have turned to another screen.
func (p *play) followSign() {
	sign := p.signToEdit.Swap(nil)
	if sign == nil || p.deck.Top() != nil {
		return
	}
	var inBlock mgl32.Vec3
	eye := p.deck.Window.Eye(p.client.Self())
	for axis, corner := range [...]int32{sign.At.X, sign.At.Y, sign.At.Z} {
		inBlock[axis] = float32(eye[axis] - float64(corner))
	}
	e := &signEditor{play: p, at: sign.At, saved: sign.Front}
	e.back = lettering.BoardOf(p.client.BlockAt(sign.At), inBlock).Back
	if e.back {
		e.saved = sign.Back
	}
	lines := strings.Split(e.saved, "\n")
	for i := range e.lines {
		e.lines[i].Limit = contents.SignLineRunes
		if i < len(lines) {
			e.lines[i].Set(lines[i])
		}
	}
	p.deck.Push(&screen.Screen{Focus: lineID(0), Draw: e.draw})
}

func lineID(i int) string { return fmt.Sprint("line ", i+1) }

func (e *signEditor) draw() {
	u, heading := e.ui, "Write on the sign"
	if e.back {
		heading = "Write on the back of the sign"
	}
	const note = 40
	body, foot := e.deck.Page(heading, screen.Narrow, contents.SignLines*(ui.Line+ui.Gap)+note)
	done := false
	for i := range e.lines {
		if u.Focused(lineID(i)) && u.Event().Pastes() {
			e.pasteLines(i)
		}
		entered := u.Field(lineID(i), body.CutTop(ui.Line, ui.Gap), &e.lines[i])
		last := i == len(e.lines)-1
		switch {
		case entered && last:
			done = true
		case entered, !last && u.Focused(lineID(i)) && u.Pressed(ui.ArrowDown):
			u.Focus(lineID(i + 1))
		case i > 0 && u.Focused(lineID(i)) && u.Pressed(ui.ArrowUp):
			u.Focus(lineID(i - 1))
		}
	}
	if e.refusal != "" {
		u.Paragraph(&body, e.refusal, ui.Note.In(ui.Alarm))
	} else {
		u.Paragraph(&body, "Enter goes to the next line  ·  Esc keeps the text and closes", ui.Note)
	}
	if u.Button(foot.Part(0, 2), "Cancel", ui.Plain) {
		e.deck.Pop()
		return
	}
	escaped := e.deck.Escaped()
	if escaped && (e.refusal != "" || e.sending) {
		e.deck.Pop()
		return
	}
	if u.Button(foot.Part(1, 2), "Done", screen.PrimaryIf(!e.sending)) || done || escaped {
		e.send()
	}
	e.takeOutcome()
}

// pasteLines replaces the lines from one on, if the clipboard has several. A single one is left to the field.
func (e *signEditor) pasteLines(first int) {
	text := strings.Trim(e.deck.Window.Paste(), "\r\n")
	if !strings.Contains(text, "\n") {
		return
	}
	e.ui.Take()
	next := first
	for line := range strings.Lines(text) {
		if next == len(e.lines) {
			break
		}
		e.lines[next].Set(strings.TrimRight(line, "\r\n"))
		next++
	}
	e.ui.Focus(lineID(next - 1))
}

// send leaves the screen open until the text is saved, so that a refusal loses none of it.
func (e *signEditor) send() {
	var lines []string
	for i := range e.lines {
		lines = append(lines, e.lines[i].String())
	}
	text := strings.TrimRight(strings.Join(lines, "\n"), "\n")
	switch {
	case e.sending:
	case text == e.saved:
		e.deck.Pop()
	default:
		e.sending = true
		e.client.WriteSign(e.at, e.back, text, func(err error) { e.outcome.Store(&err) })
	}
}

func (e *signEditor) takeOutcome() {
	outcome := e.outcome.Swap(nil)
	switch {
	case outcome == nil:
	case *outcome == nil:
		e.deck.Pop()
	default:
		e.sending = false
		e.refusal = screen.Sentence(*outcome)
	}
}
