package hud

import (
	"errors"
	"fmt"

	"terrace.example/terrace/internal/view/ghost"
	"terrace.example/terrace/internal/world/clip"
	"terrace.example/terrace/terrain"
)

// clipboard is the blocks that the player has copied or opened. They stay in this program until they are pasted.
type clipboard struct {
	// name is the file's, if they came from one.
	name     string
	original *clip.Clip
	// wanted is how the player has turned them. Shown and its ghost are turned as made says.
	wanted, made orientation
	shown        *clip.Clip
	ghost        *ghost.Ghost
	// loading is set while blocks are on their way to it, and turning while they are being turned.
	loading, turning bool
}

// orientation is a mirroring of east and west if mirrored is set, and then some quarter turns.
type orientation struct {
	mirrored bool
	quarters int
}

func (o orientation) apply(c *clip.Clip) *clip.Clip {
	if o.mirrored {
		c = c.Mirrored(true)
	}
	if o.quarters != 0 {
		c = c.Turned(o.quarters)
	}
	return c
}

var errLeft = errors.New("the game has ended")

// await makes a request, and waits for its answer. Only work in the background may call it.
func (p *play) await(request func(done func(error))) error {
	answer := make(chan error, 1)
	request(func(err error) { answer <- err })
	select {
	case err := <-answer:
		return err
	case <-p.client.Done():
		return errLeft
	case <-p.deck.Context().Done():
		return errLeft
	}
}

// fetch returns the server's blocks in a box. Only work in the background may call it.
func (p *play) fetch(box terrain.Box) (*clip.Clip, error) {
	var encoded []byte
	err := p.await(func(done func(error)) {
		p.client.Copy(box, func(copied []byte, err error) {
			encoded = copied
			done(err)
		})
	})
	if err != nil {
		return nil, err
	}
	return clip.Decode(encoded, p.client.Game().Catalogue)
}

// load puts what some slow work returns on the clipboard, and then tells done whether it could.
func (p *play) load(name string, work func() (*clip.Clip, error), done func(error)) {
	if p.clipboard.loading {
		done(errors.New("the last copy or file is still being read; try again"))
		return
	}
	p.clipboard.loading = true
	p.deck.Background(func() func() {
		loaded, err := work()
		if err != nil {
			return func() {
				p.clipboard.loading, p.paste.awaited = false, false
				done(err)
			}
		}
		g := ghost.Of(loaded)
		return func() {
			p.clipboard = clipboard{name: name, original: loaded, shown: loaded, ghost: g, turning: p.clipboard.turning}
			done(nil)
		}
	})
}

// copySelection copies the selection to the clipboard, and then calls a function, if there is one.
func (p *play) copySelection(then func(terrain.Box)) {
	box, ok := p.selected("copy")
	if !ok {
		return
	}
	p.notify("Copying…")
	p.load("", func() (*clip.Clip, error) { return p.fetch(box) }, func(err error) {
		if err != nil {
			p.refused(err)
			return
		}
		p.notify(fmt.Sprintf("Copied %v  ·  Ctrl+V pastes", clip.SizeOf(box)))
		if then != nil {
			then(box)
		}
		if p.paste.awaited {
			p.startPaste()
		}
	})
}

func (p *play) cutSelection() {
	p.copySelection(func(box terrain.Box) { p.command("fill", box, terrain.Air.String()) })
}

// turnClipboard turns it clockwise, as seen from above.
func (p *play) turnClipboard(quarters int) {
	p.clipboard.wanted.quarters = (p.clipboard.wanted.quarters + quarters) & 3
	p.orientClipboard()
}

// mirrorClipboard has its left and its right change places, as the player sees them.
func (p *play) mirrorClipboard() {
	o := &p.clipboard.wanted
	o.mirrored = !o.mirrored
	o.quarters = -o.quarters & 3
	if p.heading().X != 0 { // north and south change places if east and west do, and it is then turned around
		o.quarters = (o.quarters + 2) & 3
	}
	p.orientClipboard()
}

// orientClipboard has what is shown catch up with what is wanted, one turn at a time.
func (p *play) orientClipboard() {
	c := &p.clipboard
	if c.turning || c.made == c.wanted {
		return
	}
	c.turning = true
	original, wanted := c.original, c.wanted
	p.deck.Background(func() func() {
		shown := wanted.apply(original)
		g := ghost.Of(shown)
		return func() {
			c.turning = false
			if c.original == original {
				c.shown, c.ghost, c.made = shown, g, wanted
			}
			p.orientClipboard()
		}
	})
}
