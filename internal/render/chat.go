package render

import (
	"slices"
	"sync"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"terrace.example/terrace/protocol"
)

const (
	chatLines = 10
	chatStays = 12 * time.Second
	chatWidth = 560
)

// chat is the latest lines. Any goroutine may add one.
type chat struct {
	mu    sync.Mutex
	lines []chatLine
}

type chatLine struct {
	protocol.Chat
	at time.Time
}

func (c *chat) add(line protocol.Chat) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.lines = append(c.lines[max(len(c.lines)-chatLines+1, 0):], chatLine{line, time.Now()})
}

// draw stacks the recent lines upward from y, or all of them while the player types.
func (c *chat) draw(canvas *canvas, y float32, all bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, line := range slices.Backward(c.lines) {
		if !all && time.Since(line.at) > chatStays {
			return
		}
		text, colour := line.From+": "+line.Text, white
		if line.From == "" {
			text, colour = line.Text, mgl32.Vec4{1, 0.9, 0.55, 1}
		}
		for _, row := range slices.Backward(canvas.wrap(text, min(chatWidth, canvas.width-40))) {
			y -= lineHeight
			canvas.label(margin, y, row, colour)
		}
	}
}
