package server

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"sync"

	"terrace.example/terrace/internal/digest"
	"terrace.example/terrace/internal/sim"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

const (
	maxFillBlocks = 256 * 256 * 256
	// maxFillCells bounds the work of a box that is long and thin. A square one block thick fits.
	maxFillCells = 1 << 15
)

func blockCommands() []command {
	return []command{
		{"getblock X Y Z", protocol.MayFill, "name a block", (*Server).getBlock},
		{"setblock X Y Z BLOCK", protocol.MayFill, "change a block", (*Server).setBlock},
		{"fill X1 Y1 Z1 X2 Y2 Z2 BLOCK", protocol.MayFill, "change a box of up to 256³ blocks", (*Server).fill},
		{"surface X Z", protocol.MayFill, "give the height of the top block", (*Server).surface},
	}
}

func (s *Server) getBlock(c *call) (string, error) {
	at := c.blockPos()
	if err := cmp.Or(c.err, s.settle()); err != nil {
		return "", err
	}
	block, err := s.atlas.Block(at)
	return block.Info().Name, err
}

func (s *Server) surface(c *call) (string, error) {
	x, z := c.coordinate(), c.coordinate()
	if err := cmp.Or(c.err, s.settle()); err != nil {
		return "", err
	}
	y, err := s.atlas.Surface(x, z)
	return strconv.Itoa(int(y)), err
}

// setBlock returns once the edit is made, and answers once it is saved, so that many share a commit.
func (s *Server) setBlock(c *call) (string, error) {
	at, block := c.blockPos(), c.block()
	if c.err != nil {
		return "", c.err
	}
	cell := at.Cell(0)
	refusal, err := ask(s, "run a command", func(answer func(string)) {
		edit := func() {
			refusal := s.apply(sim.Edit{Author: c.author(), Edit: protocol.Edit{At: at, Block: block.String()}})
			if s.apply(sim.Release{Cell: cell}); refusal == "" {
				s.whenSaved(func(err error) { c.done("", err) })
			}
			answer(refusal)
		}
		s.apply(sim.Hold{Cell: cell})
		s.whenLoaded(cell, edit)
	})
	return "", cmp.Or(err, refused(refusal), errLater)
}

func (s *Server) fill(c *call) (string, error) {
	box, block := terrain.BoxOf(c.blockPos(), c.blockPos()), c.block()
	switch {
	case c.err != nil:
		return "", c.err
	case box.Volume() > maxFillBlocks:
		return "", fmt.Errorf("the box holds more than the limit of %d blocks (256³); fill it in parts", maxFillBlocks)
	case box.CellCount() > maxFillCells:
		return "", fmt.Errorf("the box touches more than the limit of %d cells of 32³; fill it in parts", maxFillCells)
	}
	defer s.onLane("run a command", tierInput, func() { s.apply(sim.Reserve{}) })
	if refusal, err := ask(s, "run a command", func(answer func(string)) {
		refusal := s.apply(sim.Reserve{Box: &box, Author: c.author()})
		s.whenSaved(func(error) { answer(refusal) })
	}); err != nil || refusal != "" {
		return "", cmp.Or(err, refused(refusal))
	}
	changes, count, err := s.prepareFill(box, block)
	if err != nil || count == 0 {
		return "0", err
	}
	bulk := sim.Bulk{Author: c.author(), Changes: changes, Digest: digest.Of(changes)}
	unsaved, err := ask(s, "run a command", func(answer func(error)) {
		s.apply(bulk)
		s.whenSaved(answer)
	})
	return strconv.Itoa(count), errors.Join(err, unsaved)
}

// prepareFill works out each cell's difference in tier 2, and counts the blocks that change.
func (s *Server) prepareFill(box terrain.Box, block terrain.Block) (changes []terrain.Change, count int, err error) {
	var mu sync.Mutex
	err = s.atlas.Visit(s.stopping, "prepare a fill", box.Cells(), func(pos terrain.CellPos, cell *terrain.Cell) {
		var inside, differs terrain.Mask
		box.Mask(&inside, pos)
		cell.Select(&differs, func(b terrain.Block) bool { return b != block })
		differs.And(&inside)
		n := differs.Count()
		if n == 0 {
			return
		}
		after := terrain.NewCell(terrain.Keep)
		after.Fill(&differs, block)
		after.Find(&inside, terrain.Keep)
		cell.Fill(&inside, terrain.Keep)
		change := terrain.Change{At: pos.Origin(), Bulk: &terrain.BulkChange{Before: cell.Pack(), After: after.Pack()}}
		mu.Lock()
		defer mu.Unlock()
		changes, count = append(changes, change), count+n
	})
	if err != nil {
		return nil, 0, err
	}
	slices.SortFunc(changes, func(a, b terrain.Change) int {
		return cmp.Or(cmp.Compare(a.At.Z, b.At.Z), cmp.Compare(a.At.X, b.At.X), cmp.Compare(a.At.Y, b.At.Y))
	})
	return changes, count, nil
}
