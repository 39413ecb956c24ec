package mods

import (
	"strings"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/world/lua"
	"terrace.example/terrace/terrain"
)

const groupText = "Any mod may add its blocks and items to a group, or start one. These are built in:\n\n" +
	"| groups | members |\n|---|---|\n" +
	"| `stone`, `wood`, `soil`, `sand`, `glass`, `metal`, `cloth`, `snow` | plain, whole blocks of that material |\n" +
	"| `concrete`, `ingot`, `leaves`, `log`, `ore`, `planks`, `sapling`, `terracotta`, `wool` | that kind |\n" +
	"| `furniture`, `paint` | the blocks of that tab of the palette |\n" +
	"| `banner`, `bed`, `button`, `candle`, `carpet`, `door`, `fence`, `gate`, `ladder`, `lantern`, `pane`, " +
	"`plant`, `plate`, `rail`, `sign`, `slab`, `stairs`, `torch`, `trapdoor`, `wall` | blocks of that shape, " +
	"mods' too |\n" +
	"| `armour`, `food`, `fuel`, `light`, `liquid`, `tool`, `axe`, `hoe`, `pickaxe`, `shovel`, `sword` | whatever " +
	"is or gives that, mods' too |"

const (
	// maxGivenGroups leaves room within [game.MaxGroups] for those that follow from what a thing is.
	maxGivenGroups = 24
	// maxSetNames is the longest list of names for one set of blocks.
	maxSetNames = 64
	setCost     = 40
	// statesAnInstruction is how many of a block's states can be looked through in that time.
	statesAnInstruction = 2
)

// blockSet returns the blocks that a value stands for: a name, a name with some of its state, "group:NAME", or a list
// of those.
func (m *mod) blockSet(what string, value lua.Value) *blockSet {
	names, set := []lua.Value{value}, new(blockSet)
	if table, isList := value.(*lua.Table); isList {
		names = m.list(what, table, maxSetNames)
	}
	m.box.Charge(setCost)
	for _, value := range names {
		name, ok := value.(lua.String)
		if !ok {
			m.box.Fail(`%s must be a block's name, "group:NAME", or a list of those`, what)
		}
		if group, isGroup := strings.CutPrefix(string(name), game.GroupPrefix); isGroup {
			m.addGroupTo(set, group)
		} else {
			m.addNamedTo(set, string(name))
		}
	}
	return set
}

func (m *mod) addGroupTo(set *blockSet, group string) {
	catalogue := m.catalogue()
	members := catalogue.Group(group)
	if members == nil {
		m.box.Fail("nothing is in the group %.40q", group)
	}
	for _, id := range members {
		m.box.Charge(2)
		if item, _ := catalogue.Item(id); item.Block != terrain.Air {
			m.addStatesTo(set, item.Block)
		}
	}
}

func (m *mod) addStatesTo(set *blockSet, b terrain.Block) {
	count := 0
	for state := range b.States() {
		set.Add(state)
		count++
	}
	m.box.Charge(count / (4 * statesAnInstruction))
}

func (m *mod) addNamedTo(set *blockSet, name string) {
	b := m.namedBlock(name)
	_, state := splitState(strings.ToLower(name))
	if state == "" {
		m.addStatesTo(set, b)
		return
	}
	set.Add(b) // a liquid's state is no words of a pose
	for _, row := range b.Fitting(state) {
		set.Add(row)
	}
}

// namedBlock returns the block of a name, and charges for searching its states.
func (m *mod) namedBlock(name string) terrain.Block {
	const longest = 128
	b, err := m.catalogue().BlockNamed(name[:min(len(name), longest)])
	m.check(err)
	m.chargeStates(b)
	return b
}

func (m *mod) chargeStates(b terrain.Block) {
	count := 0
	for range b.States() {
		count++
	}
	m.box.Charge(2*lookupCost + count/statesAnInstruction)
}

// splitState parts a block's full name at the colon before its state.
func splitState(fullName string) (name, state string) {
	_, state, _ = strings.Cut(strings.TrimPrefix(fullName, terrain.OwnPrefix), ":")
	return strings.TrimSuffix(fullName, ":"+state), state
}
