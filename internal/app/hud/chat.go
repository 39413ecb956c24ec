package hud

import (
	"cmp"
	"slices"
	"strings"
	"sync"
	"time"

	"terrace.example/terrace/internal/app/marks"
	"terrace.example/terrace/internal/app/screen"
	"terrace.example/terrace/internal/app/ui"
	"terrace.example/terrace/protocol"
)

const (
	// chatKept is how many lines can be scrolled back to, and recalled.
	chatKept = 200
	// chatRows is how many rows show while the player is not typing, and chatStays how long each does.
	chatRows, chatStays = 12, 12 * time.Second
	chatWidth           = 560
)

// Chat is the latest lines of a game's chat. It is made before the game is joined, as lines come with the welcome.
type Chat struct {
	now func() time.Time

	mu    sync.Mutex
	lines []chatLine
	// unheard is who wrote the latest line, until that has had its sound.
	unheard string

	// sent is what the player has typed, oldest first.
	sent []string
}

type chatLine struct {
	text  string
	style ui.Style
	at    time.Time
}

// NewChat returns a chat with no lines, on a deck's clock.
func NewChat(deck *screen.Deck) *Chat { return &Chat{now: deck.Now} }

// Add takes a line from the server. Any goroutine may call it.
func (c *Chat) Add(line protocol.Chat) {
	switch {
	case line.To != "":
		from := cmp.Or(line.From, "The console")
		c.write(from+" to "+line.To+", in private: "+line.Text, ui.Body.In(marks.Friend.Colour), from)
	case line.From == "":
		c.write(line.Text, ui.Body.In(ui.Gold), "")
	default:
		c.write(strings.TrimSpace(line.Prefix+" "+line.From)+": "+line.Text, ui.Body, line.From)
	}
}

func (c *Chat) write(text string, style ui.Style, from string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.lines = append(c.lines[max(len(c.lines)-chatKept+1, 0):], chatLine{text, style, c.now()})
	c.unheard = from
}

// takeSpeaker returns the name of the player who has spoken since the last call, if one has.
func (c *Chat) takeSpeaker() (name string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	name, c.unheard = c.unheard, ""
	return name
}

// rows returns up to a number of wrapped rows since a time, newest first.
func (c *Chat) rows(u *ui.UI, since time.Time, most int) (rows []chatLine) {
	c.mu.Lock()
	lines := c.lines // only ever appended to
	c.mu.Unlock()
	width := min(chatWidth, u.Bounds().W-4*screen.Margin)
	for _, line := range slices.Backward(lines) {
		if line.at.Before(since) || len(rows) >= most {
			break
		}
		for _, row := range slices.Backward(u.Wrap(line.text, width, line.style)) {
			rows = append(rows, chatLine{row, line.style, line.at})
		}
	}
	return rows[:min(len(rows), most)]
}

// drawRows draws rows upward from y.
func drawRows(u *ui.UI, y float32, rows []chatLine) {
	for i, row := range rows {
		u.Tag(screen.Margin, y-float32(i+1)*ui.Body.Leading(), row.text, row.style)
	}
}

// typing is the screen on which a line is written.
type typing struct {
	*play
	field ui.Field
	// back is how many rows the history is scrolled.
	back int
	// recalled is the place in the sent lines, and draft what was typed before going there.
	recalled int
	draft    string
	// choices is the lines that Tab goes through. They hold while the text equals completed, which Tab last wrote.
	choices   []string
	completed string
}

func (p *play) showChat(text string) {
	t := &typing{play: p, recalled: len(p.chat.sent)}
	t.field = ui.Field{Hint: "Say something, or type / for commands", Limit: protocol.MaxText / 4}
	t.field.Set(text)
	p.inChat = true
	p.deck.Push(&screen.Screen{Draw: t.draw, Leave: func() { p.inChat = false }})
}

func (t *typing) draw() {
	u, r := t.ui, t.ui.Bounds().Inset(screen.Margin, screen.Margin)
	line := r.CutBottom(34, ui.Gap)
	page := max(int(r.H*0.7/ui.Body.Leading()), 1)
	switch e := u.Event(); {
	case e.Kind == ui.Wheel:
		t.back += int(3 * e.Notches)
	case u.Pressed(ui.PageUp):
		t.back += page - 1
	case u.Pressed(ui.PageDown):
		t.back -= page - 1
	case u.Pressed(ui.ArrowUp):
		t.recall(-1)
	case u.Pressed(ui.ArrowDown):
		t.recall(1)
	case u.Pressed(ui.Tab):
		t.complete()
	}
	rows := t.chat.rows(u, time.Time{}, max(t.back, 0)+page)
	t.back = max(min(t.back, len(rows)-page), 0)
	if hints := t.hints(); len(hints) > 0 {
		t.drawHints(&r, hints)
	}
	drawRows(u, r.Bottom(), rows[t.back:])
	u.Focus("chat")
	if u.Field("chat", line, &t.field) {
		t.deck.Pop()
		t.send(strings.TrimSpace(t.field.String()))
	} else if t.deck.Dismissed() {
		t.deck.Pop()
	}
}

func (t *typing) drawHints(r *ui.Rect, hints []string) {
	const most, pitch = 8, 20
	u, style := t.ui, ui.Note.In(ui.Ink)
	if len(hints) > most {
		hints = append(hints[:most-1:most-1], "…")
	}
	box := r.CutBottom(float32(len(hints))*pitch+ui.Gap, 4)
	box.W = 0
	for _, hint := range hints {
		box.W = min(max(box.W, u.Measure(hint, style)+22), r.W)
	}
	u.Box(box, ui.Radius, ui.Surface)
	box = box.Inset(10, ui.Gap/2)
	for _, hint := range hints {
		u.Text(box.CutTop(pitch, 0), hint, style)
	}
}

func (t *typing) recall(by int) {
	sent := t.chat.sent
	if t.recalled == len(sent) {
		t.draft = t.field.String()
	}
	t.recalled = min(max(t.recalled+by, 0), len(sent))
	if t.recalled == len(sent) {
		t.field.Set(t.draft)
	} else {
		t.field.Set(sent[t.recalled])
	}
}

func (t *typing) send(text string) {
	c := t.chat
	if text == "" {
		return
	}
	if len(c.sent) == 0 || c.sent[len(c.sent)-1] != text {
		c.sent = append(c.sent[max(len(c.sent)-chatKept+1, 0):], text)
	}
	obeyed := t.obeyToolWord(text)
	if obeyed {
		return
	}
	t.client.Say(text, func(err error) {
		if err != nil {
			c.write(screen.Sentence(err), ui.Body.In(ui.Alarm), "")
		}
	})
}
