package server

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"terrace.example/terrace/internal/exchange/schematic"
	"terrace.example/terrace/internal/land/cells"
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/protocol"
)

// bulk is an edit of many blocks, as a command asks for it.
type bulk struct {
	cells.Bulk
	// heeds is the name of a player who may not pass over others' areas, if there is one.
	heeds string
	// stirs lets water flow and sand fall at the faces of its Box.
	stirs bool
}

// editInBulk makes an edit whole or not at all, and returns how many blocks changed once it is on disk.
// Only the goroutine that serves orders may call it, as one box is reserved at a time.
func (s *Server) editInBulk(c *call, b bulk) (string, error) {
	if err := b.Check(); err != nil || len(b.Cells) == 0 {
		return "0", err
	}
	defer s.onLane("run a command", tierInput, func() { s.apply(sim.Reserve{}) })
	if refusal, err := ask(s, "run a command", func(answer func(string)) {
		refusal := sim.PausedReason
		if c.by == nil || !s.world.Clock().Paused {
			refusal = s.apply(sim.Reserve{Box: new(b.Bounds()), Author: b.heeds})
		}
		s.whenSaved(func(error) { answer(refusal) })
	}); err != nil || refusal != "" {
		return "", cmp.Or(err, refused(refusal))
	}
	prepared, err := s.atlas.Prepare(s.stopping, b.Bulk)
	if err != nil || prepared.Blocks == 0 {
		return "0", err
	}
	command := sim.Bulk{Author: b.Author, Changes: prepared.Changes, Digest: prepared.Digest}
	if b.stirs {
		command.Stirs = b.Box
	}
	unsaved, err := ask(s, "run a command", func(answer func(error)) {
		s.commits.staged = prepared.Staged
		s.apply(command)
		s.whenSaved(answer)
	})
	return strconv.Itoa(prepared.Blocks), cmp.Or(err, unsaved)
}

func (s *Server) fill(c *call) (string, error) {
	box, block := c.box(), c.block(s.catalogue)
	switch {
	case c.err != nil:
		return "", c.err
	case box.Volume() > maxFillBlocks:
		return "", fmt.Errorf("the box holds more than the limit of %d blocks (256³); fill it in parts", maxFillBlocks)
	case box.CellCount() > maxFillCells:
		return "", fmt.Errorf("the box touches more than the limit of %d cells of 32³; fill it in parts", maxFillCells)
	}
	return s.editInBulk(c, bulk{cells.Fill(protocol.Account(c.author()), box, block), c.author(), true})
}

const importUsage = "import FILE... X Y Z [DEGREES] [air]"

func (s *Server) importBuild(c *call) (string, error) {
	var options schematic.Options
	if last := len(c.args) - 1; strings.EqualFold(c.args[last], "air") {
		options.Air, c.args = true, c.args[:last]
	}
	// The file's name may have spaces, so the numbers are found from the end.
	words := len(c.args)
	for ; words > max(len(c.args)-4, 1); words-- {
		if _, err := strconv.Atoi(c.args[words-1]); err != nil {
			break
		}
	}
	if len(c.args)-words < 3 {
		return "", errors.New("usage: " + importUsage)
	}
	path := c.path(words)
	options.At = c.blockPos()
	if c.more() {
		options.Degrees = int(c.coordinate())
	}
	if c.err != nil {
		return "", c.err
	}
	build, err := schematic.Open(path, options, s.catalogue, s.config.World)
	if err != nil {
		return "", err
	}
	next := s.rt.After(progressEvery)
	edit := cells.Bulk{Author: cells.Import, Cells: build.Cells(), Paint: build.Paint, Progress: func(done, total int) {
		if now := s.rt.Now(); now >= next {
			next = now.Add(progressEvery)
			s.log.Info("importing", "event", "importing", "percent", 100*done/total)
		}
	}}
	if _, err := s.editInBulk(c, bulk{Bulk: edit}); err != nil {
		return "", err
	}
	text, err := json.Marshal(build.Summary)
	return string(text), err
}

const progressEvery = time.Second
