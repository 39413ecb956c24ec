package console

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"terrace.example/terrace/internal/storage/history"
	"terrace.example/terrace/internal/text/spans"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/server/internal/host"
	"terrace.example/terrace/terrain"
)

const (
	usualAudit = 7 * spans.Day
	// maxBlamedCells holds any box of 256³.
	maxBlamedCells = 9 * 9 * 9
)

func audit(c *call, name string, last time.Duration) (string, error) {
	last = cmp.Or(last, usualAudit)
	author, err := history.AuthorNamed(c.Store, name)
	if err != nil {
		return "", err
	}
	if err := c.Host.AwaitSaved(host.RunCommand); err != nil {
		return "", err
	}
	deeds, err := history.Audit(c.context(), c.Store, author, time.Now().Add(-last))
	if err != nil {
		return "", err
	}
	for i := range deeds {
		deeds[i].Item = c.Host.Catalogue().ShortName(deeds[i].Item)
	}
	within := " in the last " + spans.Words(last)
	c.tellList("What "+name+" did"+within+", newest first:", describeDeeds(deeds), name+" did nothing"+within+".")
	return c.encodeDeeds(deeds), nil
}

// encodeDeeds returns a JSON list. A player gets as many as fit in a line of chat.
func (c *call) encodeDeeds(deeds []history.Deed) string {
	var encoded []string
	room := protocol.MaxText - len("ok []")
	for _, d := range deeds {
		text, _ := json.Marshal(d) // numbers and text cannot fail
		room -= len(text) + 1
		if c.by != nil && room < 0 {
			break
		}
		encoded = append(encoded, string(text))
	}
	return "[" + strings.Join(encoded, ",") + "]"
}

// describeDeeds gives one row for each run of digging or placing, so that chests are not lost among those.
func describeDeeds(deeds []history.Deed) (rows []string) {
	for len(deeds) > 0 {
		d, run := deeds[0], 1
		joins := d.What == history.Dug || d.What == history.Placed
		for ; joins && run < len(deeds) && deeds[run].What == d.What; run++ {
			d.Count += deeds[run].Count
			if deeds[run].Item != d.Item {
				d.Item = ""
			}
		}
		deeds = deeds[run:]
		where := "at"
		switch {
		case d.What == history.Took:
			where = "from the chest at"
		case d.What == history.Put:
			where = "into the chest at"
		case d.Count > 1:
			where = "near"
		}
		what, at := cmp.Or(d.Item, "block"), terrain.BlockPos{X: d.At[0], Y: d.At[1], Z: d.At[2]}
		rows = append(rows, fmt.Sprintf("%s: %s %s %s %v", ago(d.Time), d.What, count(d.Count, what), where, at))
	}
	return rows
}

func blameBox(c *call, box terrain.Box, last time.Duration) (string, error) {
	if box.CellCount() > maxBlamedCells {
		const tooLarge = "the box touches more than the limit of %d cells of 32³; give a smaller one"
		return "", fmt.Errorf(tooLarge, maxBlamedCells)
	}
	if err := c.Host.AwaitSaved(host.RunCommand); err != nil {
		return "", err
	}
	since := time.Unix(0, 0)
	if last > 0 {
		since = time.Now().Add(-last)
	}
	tallies, err := history.BlameBox(c.context(), c.Store, box, since)
	var rows, results []string
	for _, t := range tallies {
		did := describeTally(t)
		rows = append(rows, fmt.Sprintf("%s, last %s", did, ago(t.Last)))
		results = append(results, fmt.Sprintf("%s, last at %s", did, stamp(t.Last)))
	}
	c.tellList("In that box, the latest first:", rows, "Nobody has changed that box.")
	return cmp.Or(strings.Join(results, "; "), "nobody has changed it"), err
}

func describeTally(t *history.Tally) string {
	var parts []string
	if t.Blocks > 0 {
		parts = append(parts, "changed "+count(t.Blocks, "block"))
	}
	if t.Took > 0 {
		parts = append(parts, "took "+count(t.Took, "item")+" from chests")
	}
	if t.Put > 0 {
		parts = append(parts, "put "+count(t.Put, "item")+" into chests")
	}
	if t.Wrote > 0 {
		parts = append(parts, "wrote "+count(t.Wrote, "sign"))
	}
	return history.NameOf(t.Author) + " " + strings.Join(parts, " and ")
}
