package host

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"terrace.example/terrace/internal/land/current"
	"terrace.example/terrace/internal/world/mods"
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

const (
	// Each step of a reload waits up to stepPatience for the mods to do their part, and looks every stepPoll. A mod
	// that is never done must not keep itself from being mended.
	stepPatience, stepPoll = 2 * time.Second, 2 * time.Millisecond
	// lastPatience is for leave and shutdown, which save what mods remember. It covers the longest call for each of
	// 1,000 players.
	lastPatience = 10 * time.Second
	// rightsAtOnce is how many players one task tells of their commands.
	rightsAtOnce = 64
)

var changeMods = Task{Name: "change the mods", Tier: tierWorld}

// edition is all that follows from one loading of the mods. It never changes.
type edition struct {
	content  *sim.World // frozen
	sources  []mods.Source
	commands []ModCommand
	// blocks is nil for the first, as no block can be older than that.
	blocks *current.Blocks
}

func newEdition(world *sim.World, sources []mods.Source) *edition {
	e := &edition{content: world.Frozen(), sources: sources}
	for _, c := range world.ModCommands() {
		e.commands = append(e.commands, ModCommand{c, sources[c.Mod].Name})
	}
	return e
}

// Usages lists the commands that some privileges allow.
type Usages func(protocol.Privileges, mods.PrivilegeList) []string

// ChangeMods ends the mods that are running, and has the next take over. It blocks, and no bulk edit may be under way.
// It passes their commands to adopt, which puts them in force.
//
// Movement goes on throughout. Deeds, chat, mods' commands and newcomers wait, so that all are heard by one set of mods
// or the other.
func (h *Host) ChangeMods(next *NextMods, adopt func([]ModCommand) Usages) error {
	before := h.edition.Load()
	defer h.Do(changeMods, func(tx *Tx) {
		tx.modding.held.releasing = true
		tx.modding.held.release(tx)
	})
	err := h.cache.Redefine(func() ([]terrain.Block, error) {
		if err := h.handOver(next); err != nil {
			return nil, err
		}
		// The records that are on their way to the cache have the blocks that were.
		return h.Catalogue().AddedBlocks(), h.AwaitSaved(changeMods)
	})
	if h.edition.Load() != before {
		err = cmp.Or(err, h.announce(before, next, adopt))
	}
	greeted := func(tx *Tx) bool { return !tx.world.ModsGreeting() || tx.world.Clock().Paused }
	if h.awaitMods(stepPatience, greeted) != nil {
		return ErrCutShort
	}
	return err
}

// handOver swaps the mods, or else leaves the old ones running.
func (h *Host) handOver(next *NextMods) error {
	err := h.endMods()
	if err == nil {
		err = h.refresh(next)
	}
	_, stopping := Ask(h, changeMods, func(tx *Tx) (None, error) {
		switch {
		case tx.beats.stopped:
			return nil, ErrStopping
		case err != nil:
			tx.apply(sim.ChangeMods{Step: sim.ResumeMods})
		default:
			tx.swapMods(next)
		}
		return nil, nil
	})
	return cmp.Or(stopping, err)
}

// endMods returns when the mods have done their last, and that is saved.
func (h *Host) endMods() error {
	h.Do(changeMods, func(tx *Tx) {
		tx.modding.held.begin()
		tx.stepMods(sim.DrainMods)
	})
	drained := func(tx *Tx) bool { return tx.world.ModsIdle() && len(tx.players.arriving) == 0 }
	if err := h.awaitMods(stepPatience, drained); err != nil {
		return err
	}
	failures, err := Ask(h, changeMods, func(tx *Tx) (int, error) {
		tx.stepMods(sim.RetireMods)
		return tx.commits.Failures(), nil
	})
	if err != nil {
		return err
	}
	if err := h.awaitMods(lastPatience, func(tx *Tx) bool { return tx.world.ModsIdle() }); err != nil {
		return err
	}
	return h.Commit(changeMods, func(tx *Tx) error {
		tx.stepMods(sim.HaltMods)
		if tx.commits.Failures() != failures {
			return errors.New("what the mods did last could not be saved")
		}
		return nil
	})
}

// stepMods leaves the mods alone once the server is stopping, as they are then having their last turns.
func (tx *Tx) stepMods(step sim.ModStep) {
	if !tx.beats.stopped {
		tx.apply(sim.ChangeMods{Step: step})
	}
}

// awaitMods returns when the lane finds something true, or has lost patience.
func (h *Host) awaitMods(patience time.Duration, done func(*Tx) bool) error {
	for until := time.Now().Add(patience); ; time.Sleep(stepPoll) {
		over, err := Ask(h, changeMods, func(tx *Tx) (bool, error) { return done(tx), nil })
		if over || err != nil || time.Now().After(until) {
			return err
		}
	}
}

// refresh gives the next mods what the old ones have saved since. They load again if their scripts read that.
func (h *Host) refresh(next *NextMods) error {
	sources, err := withSavedData(h.config.Store, next.swap.Mods)
	if err != nil {
		return err
	}
	if refreshed, ok := next.swap.Refreshed(sources); ok {
		next.swap = refreshed
		return nil
	}
	return h.load(next, sources)
}

func (tx *Tx) swapMods(next *NextMods) {
	tx.modding.adopt(next.swap.Mods)
	tx.apply(next.swap)
	tx.giveDate()
	now := newEdition(tx.world, next.swap.Mods)
	now.blocks = next.blocks
	tx.host.edition.Store(now)
	tx.host.gauges.setMods(tx.world)
}

// announce tells clients of whatever has changed for them since an edition.
func (h *Host) announce(before *edition, next *NextMods, adopt func([]ModCommand) Usages) error {
	now := h.edition.Load()
	usages := adopt(now.commands)
	offer, err := next.offer.orNew(now.content)
	if err == nil {
		err = h.publishOffer(offer)
	}
	if err != nil || slices.EqualFunc(before.commands, now.commands, ModCommand.is) {
		return err
	}
	for some := range slices.Chunk(h.gauges.Sessions(), rightsAtOnce) {
		h.Do(changeMods, func(tx *Tx) { tx.sendRights(some, usages) })
	}
	return nil
}

func (tx *Tx) sendRights(sessions []*Session, usages Usages) {
	frames := map[Standing][]byte{}
	for _, s := range sessions {
		has := Standing{Privileges: s.Privileges(), ModPrivileges: s.Standing().ModPrivileges}
		if frames[has] == nil {
			commands := usages(has.Privileges, has.ModPrivileges)
			frames[has] = protocol.Encode(nil, &protocol.Rights{Privileges: has.Privileges, Commands: commands})
		}
		s.send(frames[has])
	}
}
