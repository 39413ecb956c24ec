package console

import (
	"cmp"
	"encoding/json"
	"errors"
	"strconv"
	"strings"
	"time"

	"terrace.example/terrace/internal/exchange/schematic"
	"terrace.example/terrace/internal/land/cells"
	"terrace.example/terrace/internal/storage/history"
	"terrace.example/terrace/internal/text/names"
	"terrace.example/terrace/server/internal/host"
)

const (
	importUsage = "import FILE... X Y Z [DEGREES] [air]"
	// progressEvery is how often a long import logs how far it has got.
	progressEvery = time.Second
)

// placed is a schematic's file, and how to put it in the world.
type placed struct {
	file    string
	options schematic.Options
}

// placement reads all of import's arguments. The file's name may have spaces, so the rest are found
// from the end.
func placement(a *args) (placed, error) {
	var p placed
	words := a.words
	a.words = nil
	if last := len(words) - 1; last >= 0 && strings.EqualFold(words[last], "air") {
		p.options.Air = true
		words = words[:last]
	}
	// There are up to four numbers, and the name has at least one word.
	split := len(words)
	for split > max(len(words)-4, 1) && isWholeNumber(words[split-1]) {
		split--
	}
	numbers := &args{words: words[split:]}
	if len(numbers.words) < 3 {
		return p, errors.New("usage: " + importUsage)
	}
	file, errFile := path(&args{words: words[:split]})
	at, errAt := blockPos(numbers)
	degrees, errDegrees := optional(coordinate)(numbers)
	p.file = file
	p.options.At = at
	p.options.Degrees = int(degrees)
	return p, cmp.Or(errFile, errAt, errDegrees)
}

func isWholeNumber(typed string) bool {
	_, err := strconv.Atoi(typed)
	return err == nil
}

// importSchematic reads its file only in its turn, so that one build at most is in memory.
func importSchematic(c *call, p placed) (string, error) {
	return c.inBulk(func(editor *history.Editor) (string, error) { return p.importWith(c, editor) })
}

func (p placed) importWith(c *call, editor *history.Editor) (string, error) {
	build, err := host.UnlessStopped(c.context(), func() (*schematic.Build, error) {
		return schematic.Open(p.file, p.options, c.Host.Catalogue(), c.Dir)
	})
	if err != nil {
		return "", err
	}
	nextLog := c.Runtime.After(progressEvery)
	progress := func(done, total int) {
		if now := c.Runtime.Now(); now >= nextLog {
			nextLog = now.Add(progressEvery)
			c.Log.Info("importing", "event", "importing", "percent", 100*done/total)
		}
	}
	edit := cells.Bulk{Author: names.Import, Cells: build.Cells(), Paint: build.Paint, Progress: progress}
	if _, err := editor.Edit(c.context(), history.Bulk{Bulk: edit, Data: build.Data}); err != nil {
		return "", err
	}
	c.tell("Imported %s.", count(build.Placed, "block"))
	summary, err := json.Marshal(build.Summary)
	return string(summary), err
}
