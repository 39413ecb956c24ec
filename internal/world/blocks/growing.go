package blocks

import (
	"errors"
	"iter"

	"terrace.example/terrace/internal/land/canvas"
	"terrace.example/terrace/internal/land/trees"
	"terrace.example/terrace/internal/world/poses"
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// A sapling takes from growTicks to twice that to grow.
const growTicks = 60 * protocol.TicksPerSecond

// treeKind is what a sapling becomes.
type treeKind struct {
	// shape yields the blocks of one tree, wood first.
	shape func(foot terrain.BlockPos, luck uint64) iter.Seq2[terrain.BlockPos, terrain.Block]
	// likesSand is set if it grows on that as well as on soil.
	likesSand bool
}

var treeKinds = map[terrain.Block]treeKind{
	named("sapling"):        {shape: plainOak},
	named("birch_sapling"):  {shape: shapeOf(trees.Birch)},
	named("spruce_sapling"): {shape: shapeOf(trees.Spruce)},
	named("maple_sapling"):  {shape: shapeOf(trees.Maple)},
	named("acacia_sapling"): {shape: shapeOf(trees.Acacia), likesSand: true},
	named("dark_sapling"):   {shape: shapeOf(trees.DarkOak)},
	named("jungle_sapling"): {shape: shapeOf(trees.JungleTree)},
	named("cherry_sapling"): {shape: shapeOf(trees.Cherry)},
	named("aspen_sapling"):  {shape: shapeOf(trees.Aspen)},
	named("palm_sapling"):   {shape: shapeOf(trees.Palm), likesSand: true},
	named("willow_sapling"): {shape: shapeOf(trees.Willow)},
	named("giant_sapling"):  {shape: shapeOf(trees.Giant)},
}

// A growing block, which is a sapling, becomes a tree some time after it is planted on soil. If its trunk
// has no room then, it waits and tries again.
func init() {
	define("growing", sim.Behaviour{
		Placed: waitToGrow,
		Tick: func(tx *sim.Tx, foot terrain.BlockPos) {
			if err := grow(tx, foot); errors.Is(err, errNoRoom) {
				waitToGrow(tx, foot)
			}
		},
		Fertilised: func(tx *sim.Tx, foot terrain.BlockPos) error {
			if err := tx.CheckEdit(foot, tx.Block(foot)); err != nil {
				return err
			}
			if err := grow(tx, foot); !errors.Is(err, errUnloaded) {
				return err
			}
			tx.Schedule(foot, 1) // a tick has the cells loaded
			return nil
		},
		RestoredDelay: growTicks,
	})
}

// plainOak has a straight trunk and no branches, so it is the easiest to fell.
func plainOak(foot terrain.BlockPos, luck uint64) iter.Seq2[terrain.BlockPos, terrain.Block] {
	return terrain.Tree(foot, luck<<8) // the low byte chooses the kind
}

func shapeOf(species *trees.Species) func(terrain.BlockPos, uint64) iter.Seq2[terrain.BlockPos, terrain.Block] {
	return func(foot terrain.BlockPos, luck uint64) iter.Seq2[terrain.BlockPos, terrain.Block] {
		return func(yield func(terrain.BlockPos, terrain.Block) bool) {
			for at, block := range species.Blocks(canvas.Luck(luck)) {
				if at.Y >= 0 && !yield(foot.Offset(at.X, at.Y, at.Z), named(block.String())) {
					return
				}
			}
		}
	}
}

func waitToGrow(tx *sim.Tx, at terrain.BlockPos) {
	tx.Schedule(at, growTicks+protocol.Tick(tx.Luck(at)%growTicks))
}

var (
	errNoSoil   = errors.New("a sapling grows only on soil")
	errNoRoom   = errors.New("that tree has no room to grow")
	errUnloaded = errors.New("the place above has not loaded")
)

// grow makes a sapling a tree, or returns why it cannot.
func grow(tx *sim.Tx, foot terrain.BlockPos) error {
	kind, ground := treeKinds[tx.Block(foot)], tx.Block(foot.Offset(0, -1, 0)).Info().Material
	if ground != terrain.MaterialSoil && (ground != terrain.MaterialSand || !kind.likesSand) {
		return errNoSoil
	}
	var tree []sim.Placement
	for at, block := range kind.shape(foot, tx.Luck(foot)) {
		if !tx.Loaded(at) {
			return errUnloaded
		}
		isFree := tx.Check(at) == nil && !tx.Seals(foot, at) && !tx.Buries(at, block)
		switch {
		case isFree && (at == foot || yields(tx, at, block)):
			tree = append(tree, sim.Placement{At: at, Block: block})
		case isLog(block) && (!isFree || at.X == foot.X && at.Z == foot.Z || !isLandscape(tx, at)):
			return errNoRoom
		}
	}
	for _, part := range tree {
		tx.Grow(part.At, part.Block)
	}
	return nil
}

// yields reports whether the block at a place gives way to a part of a tree. Another tree's leaves give way to wood.
func yields(tx *sim.Tx, at terrain.BlockPos, to terrain.Block) bool {
	if isLeaves(tx.Block(at)) {
		return isLog(to) && tx.IsWild(at)
	}
	return poses.IsBare(tx.Block(at))
}

// isLandscape reports whether a branch or a buttress may simply end at the block at a place. It does not at a building.
func isLandscape(tx *sim.Tx, at terrain.BlockPos) bool {
	block := tx.Block(at)
	return !block.Solid() || isLog(block) || block.Info().Material == terrain.MaterialSoil || tx.IsWild(at)
}
