package server

import (
	"errors"
	"path/filepath"

	"terrace.example/terrace/internal/atlas"
	"terrace.example/terrace/internal/identity"
	"terrace.example/terrace/internal/sim"
	"terrace.example/terrace/internal/store"
	"terrace.example/terrace/internal/transport"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

func (s *Server) openWorld() (err error) {
	if s.store, err = store.Open(s.config.World, s.config.Recipe); err != nil {
		return err
	}
	defer func() {
		if err != nil {
			err = errors.Join(err, s.store.Close())
		}
	}()
	if s.config.wrapStore != nil {
		s.store = s.config.wrapStore(s.store)
	}
	key, err := identity.Load(filepath.Join(s.config.World, "server.key"))
	if err != nil {
		return err
	}
	if s.identity, err = transport.NewIdentity(key); err != nil {
		return err
	}
	info := s.store.Info()
	gen, err := terrain.NewGenerator(info.Recipe)
	if err != nil {
		return err
	}
	feet, yaw := gen.Spawn()
	s.spawn = store.Place{Pos: protocol.Standing(feet), Look: protocol.Look{Yaw: protocol.AngleOf(float64(yaw))}}
	rules := sim.Config{Mode: s.config.Mode}
	if info.Recipe.Generator == "hills" {
		rules.MaxMobs = s.config.MaxMobs
	}
	areas, err := s.savedAreas()
	if err != nil {
		return err
	}
	s.newWorld(rules)
	s.commits.settled = info.Revision
	s.apply(sim.Resume{Revision: info.Revision, Digest: info.Digest, DayTick: info.DayTick, Areas: areas})
	s.atlas, err = atlas.Open(s.rt, gen, s.store, s.log)
	return err
}
