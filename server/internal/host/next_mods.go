package host

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"

	"terrace.example/terrace/internal/land/current"
	"terrace.example/terrace/internal/text/words"
	"terrace.example/terrace/internal/world/mods"
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/runtime"
)

// loadDue is the deadline of loading, which may take this long: 64 mods, each to the end of its budget.
const loadDue = 30 * time.Second

// NextMods is mods that have loaded, and have not yet touched the world.
type NextMods struct {
	swap   sim.SwapMods
	blocks *current.Blocks
	// offer serves unless the world numbers their creatures otherwise than an empty one does.
	offer *offer
	// broken is the mods that had stopped already, and have not been changed. They alone may fail to load.
	broken  map[string]bool
	running int
	// edited is the mods that have come, gone or changed on disk since the last loading.
	edited []string
	// otherLand is set if they declare other ores, plants or structures than the land is made with.
	otherLand bool
}

// Differ reports whether they are worth a restart of all the mods: one has been edited, or one that had stopped loads.
func (n *NextMods) Differ() bool { return len(n.edited) > 0 || n.stopped() < len(n.broken) }

// stopped counts those that have not loaded.
func (n *NextMods) stopped() int { return len(n.swap.Mods) - n.running }

// Summary says what taking them up has done.
func (n *NextMods) Summary() string {
	summary := "no mod has changed"
	if n.Differ() {
		summary = "restarted " + words.Count(n.running, "mod")
	}
	if len(n.edited) > 0 {
		summary += " (changed: " + strings.Join(n.edited, ", ") + ")"
	}
	if stopped := n.stopped(); stopped > 0 {
		summary += fmt.Sprintf(", and %d still cannot load", stopped)
	}
	if n.otherLand {
		summary += "; the land keeps the ores, plants and structures that it had until the server restarts"
	}
	return summary
}

// editedMods returns, in order, the names of those that are not in both lists with the same files and settings.
func editedMods(before, after []mods.Source) (edited []string) {
	for _, source := range slices.Concat(before, after) {
		isSame := func(other mods.Source) bool {
			other.Data, other.Seed = source.Data, source.Seed
			return reflect.DeepEqual(other, source)
		}
		if !slices.ContainsFunc(before, isSame) || !slices.ContainsFunc(after, isSame) {
			edited = append(edited, source.Name)
		}
	}
	slices.Sort(edited)
	return slices.Compact(edited)
}

// LoadMods reads the mods again, and loads them apart from the world. It returns nil if there neither are nor were
// any. It blocks, and only one reload may be under way.
func (h *Host) LoadMods() (*NextMods, error) {
	sources, err := UnlessStopped(h.ctx, func() ([]mods.Source, error) { return mods.Read(h.config.Dir) })
	if err != nil {
		return nil, err
	}
	old := h.edition.Load().sources
	if len(sources)+len(old) == 0 {
		return nil, nil
	}
	next := &NextMods{broken: map[string]bool{}, edited: editedMods(old, sources)}
	revision, err := Ask(h, RunCommand, func(tx *Tx) (protocol.Revision, error) { return tx.Revision(), nil })
	if err != nil {
		return nil, err
	}
	for _, status := range h.gauges.Mods() {
		if status.Fault != "" && !slices.Contains(next.edited, status.Name) {
			next.broken[status.Name] = true
		}
	}
	if len(next.broken)+len(next.edited) == 0 {
		return next, nil
	}
	seed(sources, h.config.Store.Info().Recipe, revision)
	sources, err = withSavedData(h.config.Store, sources)
	if err != nil {
		return nil, err
	}
	return next, h.load(next, sources)
}

// load runs the mods' scripts in tier 2, and fails if they are not fit to take over.
func (h *Host) load(next *NextMods, sources []mods.Source) error {
	since, err := Ask(h, RunCommand, func(tx *Tx) (protocol.Tick, error) { return tx.world.ModTime(), nil })
	if err != nil {
		return err
	}
	loaded, rt := make(chan answer[NextMods], 1), h.config.Runtime
	content, fresh := h.edition.Load().content, NextMods{broken: next.broken, edited: next.edited}
	rt.Submit(runtime.Task{
		Name: "load mods", Tier: tierTerrain, Deadline: rt.After(loadDue),
		Run: func(turn *runtime.Turn) {
			swap, trial := content.LoadMods(sim.SwapMods{Mods: sources, Since: since}, func() { turn.Checkpoint() })
			fresh.swap = swap
			err := h.examine(&fresh, trial)
			loaded <- answer[NextMods]{fresh, err}
		},
	})
	*next, err = await(h.ctx, loaded)
	return err
}

// examine fills in what follows from the empty world in which the next mods have loaded.
func (h *Host) examine(next *NextMods, trial *sim.World) (err error) {
	for _, status := range trial.ModStatuses() {
		if status.Fault == "" {
			next.running++
		} else if !next.broken[status.Name] {
			return fmt.Errorf("the mod %s does not load: %s", status.Name, status.Fault)
		}
	}
	next.otherLand = !h.cache.Generates(trial.Features())
	next.blocks = current.New(trial.Catalogue().SpareBlocks())
	// The blocks that go take their rows as unknown ones now, so that the offer has those.
	for _, b := range h.Catalogue().SpareBlocks() {
		next.blocks.Block(b)
	}
	next.offer, err = h.offers.latest.Load().orNew(trial)
	return err
}
