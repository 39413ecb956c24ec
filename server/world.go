package server

import (
	"context"
	"errors"

	"terrace.example/terrace/internal/land/cells"
	"terrace.example/terrace/internal/net/tables"
	"terrace.example/terrace/internal/net/transport"
	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/internal/world"
	"terrace.example/terrace/internal/world/creatures"
	"terrace.example/terrace/internal/world/mods"
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

func (s *Server) location() store.Location {
	return store.Location{Dir: s.config.World, URL: s.config.Store}
}

// openStore returns when this server owns the world.
func (s *Server) openStore(ctx context.Context) (err error) {
	s.store, err = s.location().Open(ctx, s.config.Recipe, &store.Standby{Addresses: s.addresses(), Waiting: func(why string) {
		s.log.Info("waiting as a standby", "event", "standby", "world", s.location().Name(), "reason", why)
	}})
	if err == nil && s.config.wrapStore != nil {
		s.store = s.config.wrapStore(s.store)
	}
	return err
}

// openWorld starts the simulation from what is saved.
func (s *Server) openWorld() error {
	key, err := s.store.Key()
	if err != nil {
		return err
	}
	s.identity, err = transport.NewIdentity(key)
	if err != nil {
		return err
	}
	info := s.store.Info()
	gen, err := terrain.NewGenerator(info.Recipe)
	if err != nil {
		return err
	}
	feet, yaw := gen.Spawn()
	s.spawn = spot{Pos: protocol.Standing(feet), Look: protocol.Look{Yaw: protocol.AngleOf(float64(yaw))}}
	rules := sim.Config{Mode: s.config.Mode, Spawn: s.spawn.Pos}
	if info.Recipe.Generator == "hills" {
		rules.MaxMobs = s.config.MaxMobs
	}
	resume := sim.Resume{Revision: protocol.Revision(info.Revision), Digest: info.Digest, DayTick: protocol.Tick(info.DayTick)}
	resume.Areas, err = s.savedAreas()
	if err != nil {
		return err
	}
	for _, prefix := range sim.ResumedPrefixes {
		data, err := savedData[sim.Datum](s, prefix)
		if err != nil {
			return err
		}
		resume.Data = append(resume.Data, data...)
	}
	rules.Mods, err = s.readMods()
	if err != nil {
		return err
	}
	s.world, s.commits.settled = world.New(rules), resume.Revision
	s.catalogue = s.world.Catalogue()
	s.store.UseBlocks(s.catalogue.AddedBlocks())
	s.offer, err = tables.NewOffer(s.catalogue, creatures.Shown())
	if err != nil {
		return err
	}
	s.atlas, err = cells.Open(s.rt, gen, s.store, s.log)
	if err != nil {
		return err
	}
	if err := s.startRecording(rules); err != nil {
		s.atlas.Close()
		return errors.Join(err, s.recording.close(nil))
	}
	s.startSaving(resume.DayTick)
	s.onLane("open the world", tierInput, func() {
		s.apply(resume)
		s.startTicking()
	})
	return nil
}

// savedData reads the data under a prefix, as the type of the package that wants them.
func savedData[D sim.Datum | mods.Datum](s *Server, prefix string) ([]D, error) {
	saved, err := s.store.Data(prefix)
	data := make([]D, len(saved))
	for i, d := range saved {
		data[i] = D(d)
	}
	return data, err
}

// maxSupplies bounds the chests that wait to be read.
const maxSupplies = 1024

// supply has what the simulation lacks read for it.
func (s *Server) supply(wanted *sim.Supply) {
	select {
	case s.supplies <- wanted:
	default:
		wanted.Failure = "the disk is not keeping up; try again"
		s.onLane("supply a chest", tierInput, func() { s.apply(*wanted) })
	}
}

func (s *Server) serveSupplies() {
	for wanted, ok := receiveOrStop(s, s.supplies); ok; wanted, ok = receiveOrStop(s, s.supplies) {
		var err error
		wanted.Value, err = s.store.Datum(wanted.Key)
		if err != nil {
			wanted.Failure = err.Error()
		}
		s.onLane("supply a chest", tierInput, func() { s.apply(*wanted) })
	}
}
