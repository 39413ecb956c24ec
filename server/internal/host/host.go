package host

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/land/base"
	"terrace.example/terrace/internal/land/cells"
	"terrace.example/terrace/internal/storage/history"
	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/internal/world"
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/runtime"
	"terrace.example/terrace/server/internal/commit"
	"terrace.example/terrace/server/internal/feed"
	"terrace.example/terrace/terrain"
)

// Config is what a host needs. It has no defaults.
type Config struct {
	Runtime *runtime.Runtime
	// Store must stay open until the host has closed.
	Store store.Store
	Log   *slog.Logger
	// Dir is the world's folder, which holds its mods.
	Dir string

	// Settings is those that it starts with.
	Settings     Settings
	Mode         game.Mode
	EntityRadius int
	// MaxView and MaxFlySpeed are zero if there is no limit.
	MaxView, MaxFlySpeed int

	// Record and Trace, if set, are the files for the replay and for the events alone.
	Record, Trace string
	TraceJSON     bool

	// Standbys is set if other servers may be waiting to take the world over.
	Standbys bool
	// OnChat is given each line that a player says. It runs on the lane, and must not block.
	OnChat func(protocol.Chat)
}

// Host is the half of a running world that any goroutine may use.
type Host struct {
	config Config
	ctx    context.Context
	lane   *runtime.Lane
	tx     *Tx // only for bind, and for shutting down once the lane has closed

	edition atomic.Pointer[edition]
	offers  offers
	// spawnLook is the way that a newcomer faces.
	spawnLook protocol.Look
	spawn     atomic.Pointer[protocol.Vec]
	settings  atomic.Pointer[Settings]

	cache     *cells.Cache
	places    *commit.Places
	feeds     *feed.Set
	resender  runtime.Handle
	supplies  chan *sim.Supply
	signReads chan signRead
	intake    *intake
	// firstBeat is when the beat began. The others follow it at even times.
	firstBeat runtime.Time
	inputs    inputs
	headroom  headroom // the lane owns it, but for what [Host.Full] reads
	gauges    Gauges
	running   sync.WaitGroup
	// stopWriting ends the writer, which outlasts ctx so that it can save the players who are leaving.
	stopWriting context.CancelFunc
	// halted is when [Host.Halt] was called.
	halted time.Time
}

// Open starts the simulation from what is saved. To end it, cancel ctx, and then call [Host.Halt]
// and [Host.Close].
func Open(ctx context.Context, config Config) (*Host, error) {
	gen, err := base.NewGenerator(config.Store.Info())
	if err != nil {
		return nil, err
	}
	feet, yaw := gen.Spawn()
	settings := config.Settings.in(config.Store.Info())
	resume, err := history.ReadResume(config.Store)
	if err != nil {
		return nil, err
	}
	rules, err := readRules(config, settings.Options, protocol.Standing(feet))
	if err != nil {
		return nil, err
	}
	simulation := world.New(rules)
	config.Store.UseBlocks(simulation.Catalogue().AddedBlocks())
	gen, err = cells.Adopt(config.Store, gen, simulation.Features())
	if err != nil {
		return nil, err
	}
	offer, err := newOffer(simulation)
	if err != nil {
		return nil, err
	}
	cache, err := cells.Open(config.Runtime, gen, config.Store, config.Log)
	if err != nil {
		return nil, err
	}
	h := &Host{
		config:    config,
		ctx:       ctx,
		lane:      config.Runtime.NewLane(),
		spawnLook: protocol.Look{Yaw: protocol.AngleOf(float64(yaw))},
		cache:     cache,
		places:    commit.NewPlaces(config.Store),
		feeds:     feed.NewSet(cache, cmp.Or(config.MaxView, terrain.MaxView)),
		supplies:  make(chan *sim.Supply, maxSupplies),
		signReads: make(chan signRead, maxSignReads),
		intake:    newIntake(),
	}
	writer := commit.NewWriter(config.Store, cache, h.places, config.Log)
	tx := newTx(h, simulation, commit.NewQueue(resume.Revision, writer.Write, config.Log), rules.Mods)
	if err := tx.recording.start(ctx, config, rules); err != nil {
		cache.Close()
		return nil, errors.Join(err, tx.recording.close(ctx))
	}
	h.tx = tx
	h.edition.Store(newEdition(simulation, rules.Mods))
	h.offers.latest.Store(offer)
	h.settings.Store(settings)
	h.spawn.Store(&rules.Spawn)
	h.gauges.setWorld(simulation, 0) // a watcher does not wait for the lane to start
	h.inputs.init(h)
	h.headroom.cores = min(config.Runtime.Cores(), 1)
	h.start(resume, writer)
	return h, nil
}

func (h *Host) start(resume sim.Resume, writer *commit.Writer) {
	h.firstBeat = h.config.Runtime.After(protocol.TickPeriod)
	h.Do(openWorld, func(tx *Tx) {
		tx.apply(resume)
		h.gauges.setMods(tx.world)
		tx.beats.start(tx)
	})
	resend := runtime.Task{Name: "resend changed cells", Tier: tierTerrain, Run: h.feeds.ResendChanged}
	h.resender = h.config.Runtime.Every(feed.ResendPeriod, resend)
	h.cache.KeepFolding()
	writing, stopWriting := context.WithCancel(context.Background())
	h.stopWriting = stopWriting
	h.running.Go(func() {
		writer.Run(writing, func(failure error) bool {
			return h.Do(confirmEdits, func(tx *Tx) { tx.confirm(failure) })
		})
	})
	h.running.Go(h.serveSupplies)
	h.running.Go(h.serveSignReads)
	if h.config.Standbys {
		h.running.Go(h.watchStandbys)
	}
}

// Content is the part of the simulation that never changes, and that any goroutine may therefore use. A reload makes
// another.
type Content interface {
	history.Rules
	CellsToHold(at terrain.BlockPos, block terrain.Block) []terrain.CellPos
}

// Content returns what the world's blocks are and do.
func (h *Host) Content() Content { return h.edition.Load().content }

// Catalogue returns the world's blocks, items and recipes. A reload makes another.
func (h *Host) Catalogue() *game.Catalogue { return h.Content().Catalogue() }

// Cells returns the world's cells as they are saved. [Host.AwaitSaved] brings them up to date.
func (h *Host) Cells() *cells.Cache { return h.cache }

// Gauges returns the figures of the latest beat.
func (h *Host) Gauges() *Gauges { return &h.gauges }

// FirstBeat returns a time from which every beat starts a whole number of periods later.
func (h *Host) FirstBeat() runtime.Time { return h.firstBeat }

// Spawn returns where a new player starts.
func (h *Host) Spawn() commit.Place { return commit.Place{Pos: *h.spawn.Load(), Look: h.spawnLook} }

// LastPlace returns where a player last was, or nil for one who has never been here. It blocks.
func (h *Host) LastPlace(name string) (*commit.Place, error) { return h.places.Last(name) }

// Flush returns once the store has every record that will last and, if it can take them, the players' places.
func (h *Host) Flush() error {
	h.Do(RunCommand, func(tx *Tx) {
		for _, p := range tx.players.all {
			h.places.Keep(p.Account, p.place)
		}
	})
	if err := h.AwaitSaved(RunCommand); err != nil {
		return err
	}
	_ = h.places.Save() // a backup is wanted most when the disk is full, and can do with older places
	return nil
}
