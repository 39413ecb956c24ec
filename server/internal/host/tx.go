package host

import (
	"errors"

	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/internal/world/areas"
	"terrace.example/terrace/internal/world/mods"
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/server/internal/commit"
	"terrace.example/terrace/terrain"
)

// Tx is everything that the lane owns. It is valid only inside the callback that was given it.
type Tx struct {
	host  *Host
	world *sim.World

	players   players
	beats     beats
	publisher publisher
	ground    ground
	changes   changes
	commits   *commit.Queue
	setting   setting
	modding   modding
	recording recording
	// answering is the player whose datagram is being applied, or nil.
	answering *Player
	// slowed is whether the simulation was last told that folding is behind.
	slowed bool
	// bulkUntil is the beat up to which that is put down to the latest bulk edit.
	bulkUntil protocol.Tick
	// standbys is the addresses of the servers that wait to take the world over.
	standbys []string
}

func newTx(h *Host, world *sim.World, commits *commit.Queue, sources []mods.Source) *Tx {
	tx := &Tx{
		host:    h,
		world:   world,
		players: newPlayers(),
		ground:  ground{},
		commits: commits,
		changes: changes{places: map[terrain.CellPos]int{}},
		setting: setting{kept: map[terrain.CellPos]protocol.Tick{}},
		modding: newModding(sources),
	}
	tx.publisher.init(h)
	return tx
}

// View is what may be read of the simulation.
type View interface {
	Clock() protocol.Clock
	Hash() sim.Hash
	Areas() *areas.Set
	Overrides(name string) bool
	Spawnpoint() sim.Spawnpoint
	ModStatuses() []mods.Status
	NewestID() protocol.EntityID
	Size(sim.Act) int
	CheckEdit(name string, box terrain.Box) string
	LastBulkEdit(protocol.EntityID, protocol.Deed) protocol.Revision
	Reversal(protocol.EntityID, protocol.Revision) *sim.Reversal
}

// World returns the simulation, to read. Only [Tx.Apply] changes it.
func (tx *Tx) World() View { return tx.world }

// Revision returns that of the latest edit, saved or not.
func (tx *Tx) Revision() protocol.Revision { return tx.world.Revision() }

// Apply passes a command to the simulation, and acts on what it did. If a command that no player sent
// is refused, it returns the reason. A player's refusal goes to that player.
func (tx *Tx) Apply(command sim.Command) error {
	if refusal := tx.apply(command); refusal != "" {
		return errors.New(refusal)
	}
	return nil
}

// ApplyBulk is [Tx.Apply] for a bulk edit whose changes are in the store already.
func (tx *Tx) ApplyBulk(command sim.Bulk, changes *store.Staged) error {
	tx.bulkUntil = tx.beats.count + bulkBeats
	tx.commits.Stage(changes)
	defer tx.commits.Stage(nil)
	return tx.Apply(command)
}

// apply is Apply with the refusal as text. No reaction to an event may apply another command, as
// that would overwrite the events.
func (tx *Tx) apply(command sim.Command) (refusal string) {
	events := tx.recording.enter(tx.world, command)
	for i := range events {
		event := &events[i]
		if event.Entity == nil && (event.Kind == sim.Refused || event.Kind == sim.Done) {
			refusal = event.Reason
		}
		if event.Kind != sim.Changed {
			tx.changes.send(tx) // they go before whatever follows from them
		}
		tx.react(event)
	}
	tx.changes.send(tx)
	return refusal
}

func (tx *Tx) react(event *sim.Event) {
	switch event.Kind {
	case sim.Corrected:
		tx.sendState(event.Entity)
	case sim.Wanted:
		tx.ground.load(tx.host, event.Cell, event.Text)
	case sim.Unwanted:
		tx.ground.cancel(event.Cell)
	case sim.Refused, sim.Done:
		tx.players.answer(event.Entity, event.Request, event.Reason)
	case sim.Recorded:
		tx.commits.Add(event.Record)
	case sim.Changed:
		tx.changes.gather(tx, event.Change, event.Revision)
	case sim.Confirmed:
		if event.Reason == "" {
			tx.showSigns(event.Record)
		}
		tx.players.answer(event.Record.By, event.Record.Request, event.Reason)
	case sim.Retimed:
		tx.beats.retime(tx)
	case sim.Said:
		tx.passOnChat(event.Entity, event.Text)
	case sim.Told:
		tx.players.inform(event.Entity, event.Text)
	case sim.Quoted:
		tx.players.notify(event.Entity, event.Text)
	case sim.BelongingsChanged:
		tx.players.tellEntity(event.Entity, new(tx.world.Belongings(event.Entity)))
	case sim.JournalChanged:
		tx.players.tellEntity(event.Entity, new(tx.world.Journal(event.Entity)))
	case sim.VitalsChanged:
		tx.players.tellEntity(event.Entity, new(event.Entity.Player.Vitals()))
	case sim.TermsChanged:
		tx.players.tellEntity(event.Entity, new(tx.world.Terms(event.Entity)))
	case sim.Sent:
		tx.players.send(event.Entity, event.Message)
	case sim.SpawnMoved:
		tx.host.spawn.Store(new(tx.world.Spawnpoint().At))
	case sim.Died:
		tx.players.announce(event.Entity.Name + " " + event.Text)
	case sim.DataNeeded:
		tx.host.supply(event.Supply)
	case sim.ModDue:
		tx.modding.schedule(tx.host, event.Due)
	case sim.Reported:
		tx.modding.hear(tx, event.Report)
	case sim.Teleported:
		if p := tx.players.byID[event.Entity.ID]; p != nil {
			p.notePlace()
		}
	case sim.Added, sim.Removed, sim.Ticked: // snapshots tell of these
	}
}

// whenSaved calls done once every record so far is saved, or has failed to be.
func (tx *Tx) whenSaved(done func(error)) { tx.commits.WhenSaved(tx.world.Revision(), done) }

// confirm acts on the outcome of a commit.
func (tx *Tx) confirm(failure error) {
	tx.changes.flush()
	next := tx.commits.Confirm(tx, failure)
	switch h := tx.host; next {
	case commit.ConfirmMore:
		h.Do(confirmEdits, func(tx *Tx) { tx.confirm(nil) })
	case commit.Gather:
		resume := h.bind(confirmEdits, func(tx *Tx) { tx.commits.Resume() })
		resume.NotBefore = h.config.Runtime.After(commit.GatherTime)
		resume.Deadline = resume.NotBefore.Add(dueIn)
		h.config.Runtime.Submit(resume)
	case commit.Nothing:
	}
}
