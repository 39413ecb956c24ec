package host

import (
	"slices"

	"github.com/zeebo/xxh3"

	"terrace.example/terrace/internal/storage/history"
	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/internal/world/digest"
	"terrace.example/terrace/internal/world/mods"
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// abyssDepth is how far a player falls past the lowest land of a world that stands on nothing, in metres.
const abyssDepth = 64

// readRules returns the simulation's configuration, with the mods and what they have saved.
func readRules(config Config, options sim.Options, spawn protocol.Vec) (rules sim.Config, err error) {
	info := config.Store.Info()
	rules = sim.Config{Mode: config.Mode, Options: options, Spawn: spawn, MaxFlySpeed: config.MaxFlySpeed}
	if land := info.Base; land != nil && land.Sea == "" {
		rules.Abyss = sim.Abyss{Open: true, Y: land.Extent.Min.Y - abyssDepth}
	}
	rules.Mods, err = mods.Read(config.Dir)
	if err != nil {
		return rules, err
	}
	seed(rules.Mods, info.Recipe, protocol.Revision(info.Revision))
	rules.Mods, err = withSavedData(config.Store, rules.Mods)
	return rules, err
}

// seed gives some mods their seeds, for a start at a revision.
func seed(sources []mods.Source, recipe terrain.Recipe, at protocol.Revision) {
	for i := range sources {
		sources[i].Seed = digest.Mix(xxh3.HashString(recipe.Seed+"/"+sources[i].Name), uint64(at))
	}
}

// withSavedData returns a copy of some mods with what they have saved.
func withSavedData(world store.Store, sources []mods.Source) (_ []mods.Source, err error) {
	sources = slices.Clone(sources)
	for i := range sources {
		sources[i].Data, err = readModData(world, sources[i].Prefix())
		if err != nil {
			return nil, err
		}
	}
	return sources, nil
}

func readModData(world store.Store, prefix string) ([]mods.Datum, error) {
	saved, err := world.Data(prefix)
	data := make([]mods.Datum, len(saved))
	for i, d := range saved {
		data[i] = mods.Datum(d)
	}
	return data, err
}

// BlockData returns what the world's blocks hold, as far as it is saved.
func (h *Host) BlockData() history.BlockData {
	return history.BlockData{Store: h.config.Store, Cells: h.cache}
}

// maxSupplies bounds the blocks whose data waits to be read.
const maxSupplies = 1024

const diskIsBehind = "the disk is not keeping up; try again"

// supply has a block's data read for the simulation. It does not block.
func (h *Host) supply(wanted *sim.Supply) {
	select {
	case h.supplies <- wanted:
	default:
		wanted.Failure = diskIsBehind
		h.Do(supplyData, func(tx *Tx) { tx.apply(*wanted) })
	}
}

func (h *Host) serveSupplies() {
	for {
		select {
		case wanted := <-h.supplies:
			var err error
			wanted.Value, err = h.BlockData().Value(wanted.Key)
			if err != nil {
				wanted.Failure = err.Error()
			}
			h.Do(supplyData, func(tx *Tx) { tx.apply(*wanted) })
		case <-h.ctx.Done():
			return
		}
	}
}
