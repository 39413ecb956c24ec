package client

import (
	"cmp"
	"slices"

	"terrace.example/terrace/internal/text/names"
	"terrace.example/terrace/protocol"
)

const (
	// maxDisplayItems bounds what a server can make a client keep. It is more than the most mods can show.
	maxDisplayItems = 1 << 14
	// maxWaitingCues bounds the sounds that wait to be taken, and the bursts of particles.
	maxWaitingCues = 4 * protocol.MaxCues
)

// displayed is what mods show and play. The client's mu guards it.
type displayed struct {
	items map[protocol.DisplayKey]protocol.DisplayItem
	// visible is what comes of the items, unless it is stale. It is replaced, and never changed.
	visible []protocol.DisplayItem
	stale   bool
	cues    protocol.Cues
}

func (d *displayed) change(m *protocol.Display) {
	d.stale = true
	if m.Clear || d.items == nil {
		d.items = map[protocol.DisplayKey]protocol.DisplayItem{}
	}
	for _, key := range m.Gone {
		delete(d.items, key)
	}
	for _, item := range m.Shown {
		key := item.DisplayKey
		if _, known := d.items[key]; known || len(d.items) < maxDisplayItems && key.Kind <= protocol.WorldMark {
			item.Name = names.Printable(item.Name)
			item.Text, item.Value = names.Printable(item.Text), names.Printable(item.Value)
			d.items[key] = item
		}
	}
}

// isHidden reports whether the player has an item of their own in place of one.
func (d *displayed) isHidden(key protocol.DisplayKey) bool {
	own := key
	own.Own = true
	if key.Kind == protocol.SidebarLine {
		own.Kind, own.Line = protocol.SidebarTitle, 0
	}
	_, has := d.items[own]
	return has && !key.Own
}

func (d *displayed) refresh() {
	d.visible, d.stale = nil, false
	for key, item := range d.items {
		if !d.isHidden(key) {
			d.visible = append(d.visible, item)
		}
	}
	slices.SortFunc(d.visible, func(a, b protocol.DisplayItem) int {
		byNumbers := cmp.Or(cmp.Compare(a.Mod, b.Mod), cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Line, b.Line))
		return cmp.Or(byNumbers, cmp.Compare(a.Name, b.Name))
	})
}

func (d *displayed) cue(m *protocol.Cues) {
	for i := range m.Sounds {
		m.Sounds[i].Name = names.Printable(m.Sounds[i].Name)
	}
	d.cues.Sounds = newestCues(append(d.cues.Sounds, m.Sounds...))
	d.cues.Particles = newestCues(append(d.cues.Particles, m.Particles...))
}

func newestCues[Cue any](cues []Cue) []Cue { return cues[max(len(cues)-maxWaitingCues, 0):] }

// Display returns the sidebars, texts and marks that mods show the player, in order of mod, kind, line and name. The
// result must not be changed.
func (c *Client) Display() []protocol.DisplayItem {
	c.mu.Lock()
	defer c.mu.Unlock()
	d := &c.displayed
	if d.stale {
		d.refresh()
	}
	return d.visible
}

// TakeCues returns the sounds and particles that mods have started since it was last called: the latest 64 of each.
func (c *Client) TakeCues() protocol.Cues {
	c.mu.Lock()
	defer c.mu.Unlock()
	cues := c.displayed.cues
	c.displayed.cues = protocol.Cues{}
	return cues
}
