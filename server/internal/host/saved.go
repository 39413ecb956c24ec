package host

import (
	"encoding/json"
	"fmt"

	"github.com/zeebo/xxh3"

	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/internal/world/digest"
	"terrace.example/terrace/internal/world/mods"
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/protocol"
)

// readResume reads what the simulation carries on from.
func readResume(world store.Store) (resume sim.Resume, err error) {
	info := world.Info()
	resume = sim.Resume{
		Revision: protocol.Revision(info.Revision),
		Digest:   info.Digest,
		DayTick:  protocol.Tick(info.DayTick),
	}
	resume.Areas, err = readAreas(world)
	if err != nil {
		return resume, err
	}
	for _, prefix := range sim.ResumedPrefixes {
		data, err := readData[sim.Datum](world, prefix)
		if err != nil {
			return resume, err
		}
		resume.Data = append(resume.Data, data...)
	}
	return resume, nil
}

func readAreas(world store.Store) ([]sim.Area, error) {
	data, err := world.Data(sim.AreaPrefix)
	areas := make([]sim.Area, len(data))
	for i, d := range data {
		if err := json.Unmarshal(d.Value, &areas[i]); err != nil {
			return nil, fmt.Errorf("the protected area %s is damaged; restore a backup: %w", d.Key, err)
		}
	}
	return areas, err
}

// readRules returns the simulation's configuration, with the mods and what they have saved.
func readRules(config Config, spawn protocol.Vec) (rules sim.Config, err error) {
	info := config.Store.Info()
	rules = sim.Config{Mode: config.Mode, Spawn: spawn}
	if info.Recipe.Generator == "hills" {
		rules.MaxMobs = config.MaxMobs
	}
	rules.Mods, err = mods.Read(config.Dir)
	if err != nil {
		return rules, err
	}
	for i := range rules.Mods {
		m := &rules.Mods[i]
		m.Seed = digest.Mix(xxh3.HashString(info.Recipe.Seed+"/"+m.Name), uint64(info.Revision))
		m.Data, err = readData[mods.Datum](config.Store, m.Prefix())
		if err != nil {
			return rules, err
		}
	}
	return rules, nil
}

// readData reads the data under a prefix, as the type of the package that wants them.
func readData[D sim.Datum | mods.Datum](world store.Store, prefix string) ([]D, error) {
	saved, err := world.Data(prefix)
	data := make([]D, len(saved))
	for i, d := range saved {
		data[i] = D(d)
	}
	return data, err
}

// maxSupplies bounds the chests that wait to be read.
const maxSupplies = 1024

// supply has a chest read for the simulation. It does not block.
func (h *Host) supply(wanted *sim.Supply) {
	select {
	case h.supplies <- wanted:
	default:
		wanted.Failure = "the disk is not keeping up; try again"
		h.Do(supplyChest, func(tx *Tx) { tx.apply(*wanted) })
	}
}

func (h *Host) serveSupplies() {
	for {
		select {
		case wanted := <-h.supplies:
			var err error
			wanted.Value, err = h.config.Store.Datum(wanted.Key)
			if err != nil {
				wanted.Failure = err.Error()
			}
			h.Do(supplyChest, func(tx *Tx) { tx.apply(*wanted) })
		case <-h.ctx.Done():
			return
		}
	}
}
