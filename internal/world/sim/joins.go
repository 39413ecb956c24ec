package sim

import (
	"slices"

	"terrace.example/terrace/internal/world/poses"
	"terrace.example/terrace/terrain"
)

// A block whose row has a Joint takes its pose from the blocks around it. That is no hook, as clients and history work
// it out too, from package poses alone.

// fit joins some blocks that are about to be set to one another, and to the world around them.
func (w *World) fit(blocks []Placement) {
	if !slices.ContainsFunc(blocks, func(p Placement) bool { return poses.Joins(p.Block) }) {
		return
	}
	f := forecast{w: w, after: make(map[terrain.BlockPos]terrain.Block, len(blocks))}
	for _, p := range blocks {
		f.after[p.At] = p.Block
	}
	for i, p := range blocks {
		blocks[i].Block = poses.Fitted(p.Block, p.At, f.known)
	}
}

// joining has the blocks around a deed's changes follow them.
type joining struct {
	tx *Tx
	// own is what the deed itself set, which keeps the poses that it was given. Its places are listed on demand.
	own    []terrain.Change
	places map[terrain.BlockPos]bool
}

// follow gives the blocks around a change their new poses. One that the author may not change stays as it is.
func (j *joining) follow(change terrain.Change) {
	tx := j.tx
	tx.origin = change.At
	for at, block := range poses.Followers(change.At, change.Before, tx.w.block, j.isOwn) {
		if tx.Check(at) == nil {
			tx.Set(at, block)
		}
	}
}

func (j *joining) isOwn(at terrain.BlockPos) bool {
	if j.places == nil {
		j.places = make(map[terrain.BlockPos]bool, len(j.own))
		for _, change := range j.own {
			j.places[change.At] = true
		}
	}
	return j.places[at]
}
