package history

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/land/cells"
	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/internal/world/clip"
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/internal/world/trail"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/runtime"
	"terrace.example/terrace/terrain"
)

// Rules is what a bulk edit needs to know of a world's content. Any goroutine may use it.
type Rules interface {
	Catalogue() *game.Catalogue
	// DataKey returns the key of a block's own data, or nothing if it has none.
	DataKey(at terrain.BlockPos, block terrain.Block) string
	// PutBack returns a block's slots with what an entry took from them put back, and how much of that was done.
	PutBack(block terrain.Block, value []byte, entry *trail.Entry) ([]byte, trail.Items)
	// Parts returns the blocks that make a whole with one, such as both halves of a door.
	Parts(at terrain.BlockPos, block terrain.Block) []sim.Placement
	// RestoredDelay returns how long after a rollback brings a block back it ticks, or zero if it does not.
	RestoredDelay(block terrain.Block) protocol.Tick
}

// Simulation is the world that an [Editor] changes.
type Simulation interface {
	// Reserve applies a reservation, and returns once every earlier record is saved or undone.
	Reserve(sim.Reserve) error
	// Release ends the reservation.
	Release()
	// Commit applies an edit whose changes are staged, and returns once it is saved.
	Commit(sim.Bulk, *store.Staged) error
}

// Editor makes bulk edits. A world may have only one under way. Its methods block, so no task may call them.
type Editor struct {
	Runtime    *runtime.Runtime
	Store      store.Store
	Cells      *cells.Cache
	Rules      Rules
	Simulation Simulation
}

// BlockData returns that of the editor's world.
func (e *Editor) BlockData() BlockData { return BlockData{e.Store, e.Cells} }

// Bulk is an edit of many blocks, as a command asks for it.
type Bulk struct {
	cells.Bulk
	// LimitedAs, if set, is a player's name. The edit is then refused in other players' protected areas.
	LimitedAs string
	// Stirs lets water flow and sand fall at the faces of its Box.
	Stirs bool
	// Data is what the blocks that it sets are to hold, by their places. Nil empties one. A chest or a sign that
	// takes the place of another, and has no entry, holds what that one held.
	Data map[terrain.BlockPos][]byte
	// Empties has such a block hold nothing instead.
	Empties bool
	// Joins may be set if it has a Box.
	Joins *Joins

	// undone is the trail of the edit that it undoes, if it does.
	undone []trail.Entry
}

// Edit makes an edit whole or not at all, and returns how many blocks changed once it is on disk.
func (e *Editor) Edit(ctx context.Context, b Bulk) (int, error) {
	if err := cmp.Or(b.Check(), clip.CheckData(b.Data)); err != nil || len(b.Cells) == 0 {
		return 0, err
	}
	reservation := sim.Reserve{Box: b.Box, Author: b.LimitedAs}
	if b.Box == nil {
		reservation.Cells = slices.SortedFunc(slices.Values(b.Cells), sim.CompareCells)
	}
	defer e.Simulation.Release()
	if err := e.Simulation.Reserve(reservation); err != nil {
		return 0, err
	}
	blocks, _, err := e.editReserved(ctx, b, reservation)
	return blocks, err
}

// editReserved is [Editor.Edit] once the blocks are reserved. It also reports whether anything changed.
func (e *Editor) editReserved(ctx context.Context, b Bulk, reserved sim.Reserve) (blocks int, changed bool, err error) {
	command, data := sim.Bulk{Author: b.Author}, dataOf(e.Rules, b.Data, b.Empties)
	if b.Stirs {
		command.Stirs = b.Box
	}
	prepared, err := e.prepare(ctx, b, reserved, data.note)
	if err == nil {
		err = data.addTo(ctx, &command, e.BlockData())
	}
	if err != nil {
		return 0, false, err
	}
	blocks, err = e.commitPrepared(ctx, prepared, command, b.undone)
	return blocks, blocks+len(command.Trail) > 0, err
}

// commit works out the changes of an edit whose blocks are reserved, and commits them with the rest of a command.
func (e *Editor) commit(ctx context.Context, b cells.Bulk, command sim.Bulk) (int, error) {
	prepared, err := e.Cells.Prepare(ctx, b)
	if err != nil {
		return 0, err
	}
	command.Author = b.Author
	return e.commitPrepared(ctx, prepared, command, nil)
}

func (e *Editor) commitPrepared(
	ctx context.Context, prepared *cells.Prepared, command sim.Bulk, undone []trail.Entry,
) (int, error) {
	if prepared.Blocks+len(command.Trail) == 0 {
		return 0, nil
	}
	command.Changes = prepared.Changes
	command.Digest = prepared.Digest
	if err := e.removeData(ctx, &command); err != nil {
		return 0, err
	}
	if err := e.followMemos(ctx, &command, undone); err != nil {
		return 0, err
	}
	return prepared.Blocks, e.Simulation.Commit(command, prepared.Staged)
}

// removeData has the data of the blocks that a command replaces go with them, into its trail.
func (e *Editor) removeData(ctx context.Context, command *sim.Bulk) error {
	near, err := e.dataNear(ctx, command)
	if err != nil {
		return err
	}
	for _, change := range command.Changes {
		data := near[change.At.Cell(0)]
		if len(data) == 0 {
			continue
		}
		before, after, err := unpack(change.Bulk)
		if err != nil {
			return err
		}
		for _, d := range data {
			had := e.Rules.DataKey(d.At, before.At(d.At.Local(0))) == d.Key
			has := e.Rules.DataKey(d.At, after.At(d.At.Local(0))) == d.Key
			if had && !has {
				command.Data = append(command.Data, sim.PlacedDatum{At: d.At, Datum: sim.Datum{Key: d.Key}})
				command.Trail = append(command.Trail, trail.Entry{At: d.At, Key: d.Key, Before: d.Value})
			}
		}
	}
	return nil
}

// dataNear returns the saved data in each cell where a command replaces blocks that have any, but for what
// the command sets itself.
func (e *Editor) dataNear(ctx context.Context, command *sim.Bulk) (map[terrain.CellPos][]sim.PlacedDatum, error) {
	prefixes, cellsWithData, set := map[string]bool{}, map[terrain.CellPos]bool{}, map[string]bool{}
	for _, change := range command.Changes {
		if addPrefixes(prefixes, e.Rules, change.Bulk.Before.Palette...) {
			cellsWithData[change.At.Cell(0)] = true
		}
	}
	for _, d := range command.Data {
		set[d.Key] = true
	}
	near := map[terrain.CellPos][]sim.PlacedDatum{}
	err := e.BlockData().each(ctx, prefixes, maps.Keys(cellsWithData), func(d sim.PlacedDatum) {
		if pos := d.At.Cell(0); cellsWithData[pos] && !set[d.Key] {
			near[pos] = append(near[pos], d)
		}
	})
	return near, err
}
