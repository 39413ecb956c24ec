package mods

import (
	"math"
	"slices"

	"terrace.example/terrace/internal/world/lua"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// These are parameters, as the reference gives them.
const (
	aPlace = "x: number, y: number, z: number"
	aBox   = "x1: number, y1: number, z1: number, x2: number, y2: number, z2: number"
)

func blockAPI() subject {
	return subject{
		title: "Reading and setting blocks",
		text: "A state follows a block's name after a colon, as in `door:east,open`. `get_block` and the events " +
			"leave out which way a whole block is turned, and the corners of stairs. So every chest is `chest`, and " +
			"every log is `log`. To copy a block exactly, give `set_block` what `get_state` gives, such as `log:x`.",
		functions: []function{
			{
				name: "get_block", takes: aPlace, gives: "string?", run: (*mod).getBlock,
				does: "Gives the block's name, or `nil` where the server has not loaded the world.",
			},
			{
				name: "get_state", takes: aPlace, gives: "string?", run: (*mod).getState,
				does: "Gives the same with all of its state.",
			},
			{
				name: "set_block", takes: aPlace + ", block: string", run: (*mod).setBlock,
				does: "Sets a block anywhere. It joins those around it whose cells are loaded. " +
					"`rollback mod:NAME 1h` undoes the last hour of a mod's edits.",
			},
			{name: "load", takes: aBox + ", f: fun()", run: (*mod).loadBox, does: "Calls `f` with that box loaded."},
		},
		held: (*mod).heldByLoads,
	}
}

func (m *mod) heldByLoads() (values []lua.Value) {
	for _, l := range m.loads {
		values = append(values, l.then.run)
	}
	return values
}

// place reads X, Y and Z from an argument on.
func (m *mod) place(a lua.Args, first int) protocol.Vec {
	metres := [3]float64{a.Number(first), a.Number(first + 1), a.Number(first + 2)}
	for axis, x := range metres {
		if !(math.Abs(x) < terrain.Edge+1) || x < -terrain.Edge {
			a.Refuse(first+axis, "outside the world, which spans ±%d", terrain.Edge)
		}
	}
	at, _ := protocol.VecOf(metres)
	return at
}

// isAdded reports whether a block is one of the running mods'.
func isAdded(b terrain.Block) bool { return int(b) >= terrain.BuiltInBlocks() && !b.Info().Unknown }

// stateName returns a block with all of its state, as set_block takes it.
func (m *mod) stateName(b terrain.Block) lua.String {
	return lua.String(m.catalogue().ShortName(b.ID()))
}

// blockName leaves out which way a whole block is turned, and the corners of stairs. Mods that are older than those
// states compare a block with "chest" or "stairs:east".
func (m *mod) blockName(b terrain.Block) lua.String {
	pose := b.Info().Pose
	switch {
	case b.Shape() == terrain.ShapeCube, isAdded(b):
		return lua.String(m.catalogue().ShortName(b.Item()))
	case pose.Corner != terrain.Straight:
		pose.Corner = terrain.Straight
		b, _ = b.Posed(pose)
	}
	return m.stateName(b)
}

func (m *mod) getBlock(a lua.Args) int { return m.readBlock(a, m.blockName) }
func (m *mod) getState(a lua.Args) int { return m.readBlock(a, m.stateName) }

func (m *mod) readBlock(a lua.Args, name func(terrain.Block) lua.String) int {
	if block, known := m.blockAt(m.place(a, 1).Block()); known {
		return a.Return(name(block))
	}
	return a.Return(lua.Nil)
}

// blockAt returns a block as the mod sees it: with the changes that the world has yet to apply.
func (m *mod) blockAt(at terrain.BlockPos) (block terrain.Block, known bool) {
	for _, e := range slices.Backward(m.pending()) {
		if i, ok := e.placed[at]; ok {
			return e.Blocks[i].Block, true
		}
	}
	block, known = m.set.world.Block(at)
	if known {
		m.influence++
	}
	return block, known
}

func (m *mod) setBlock(a lua.Args) int {
	at := m.place(a, 1).Block()
	block, err := m.catalogue().BlockNamed(m.name(a, 4))
	m.check(err)
	if isAdded(block) && block.Info().State != "" { // the price of any other is as it was released
		m.chargeStates(block)
	}
	m.putBlock(at, block)
	return 0
}

func (m *mod) putBlock(at terrain.BlockPos, block terrain.Block) {
	e := m.effects
	m.pay(blockCost)
	m.dropMemo(at, block)
	if i, ok := e.placed[at]; ok {
		e.Blocks[i].Block = block
		return
	}
	m.limit(len(e.Blocks), maxBlocks, "changes of blocks")
	m.touch(at.Cell(0))
	if e.placed == nil {
		e.placed = map[terrain.BlockPos]int{}
	}
	e.placed[at] = len(e.Blocks)
	e.Blocks = append(e.Blocks, Placement{at, block})
}

// load is a call that waits for cells.
type load struct {
	cells cellList
	then  job
}

func (m *mod) loadBox(a lua.Args) int {
	box := terrain.BoxOf(m.place(a, 1).Block(), m.place(a, 4).Block())
	l := &load{then: job{run: a.Function(7), since: m.set.tick, provoked: m.effects.provoked}}
	l.then.last = m.set.retired // only a last call can have started it then
	switch {
	case box.CellCount() > maxCells:
		m.box.Fail("the box touches more than %d cells of 32³; load it in parts", maxCells)
	case len(m.loads) == maxLoads:
		m.box.Fail("%d loads are waiting already; start the next when one is done", maxLoads)
	}
	l.cells.cells = slices.Collect(box.Cells())
	m.box.Charge(cellCost * len(l.cells.cells))
	m.loads = append(m.loads, l)
	m.effects.heir = l
	m.newLoads++
	m.effects.price[loadingCells] += m.unloaded(l.cells.cells...)
	return 0
}

func (m *mod) finishLoad() int {
	l, used := m.loads[0], callCost
	m.loads[0], m.loads = nil, m.loads[1:]
	if l.cells.arrived() {
		used = m.call(l.then, callBudget).used
	} else {
		m.complain(Report{Kind: Abandoned, Text: notArrived})
		m.refuse(l.then.ticket, notArrived)
	}
	// The call's effects take hold of their cells first, so that they are not loaded twice.
	m.effectsAreDue()
	l.cells.release(m.set.world)
	return used
}
