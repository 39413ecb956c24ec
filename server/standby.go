package server

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"terrace.example/terrace/internal/net/transport"
	"terrace.example/terrace/protocol"
)

// A standby on its owner's own port cannot have it until the owner has gone, which may take a moment.
const portPatience, portPause = 5 * time.Second, 100 * time.Millisecond

// acquire gets the port and then the store, so that a busy port changes nothing.
func (s *Server) acquire(ctx context.Context) error {
	err := s.listen()
	if err != nil && (!errors.Is(err, transport.ErrInUse) || !s.location().Served(ctx)) {
		return err
	}
	if err := s.openStore(ctx); err != nil {
		return err
	}
	for until := time.Now().Add(portPatience); errors.Is(err, transport.ErrInUse) && time.Now().Before(until); err = s.listen() {
		time.Sleep(portPause)
	}
	if err != nil {
		return errors.Join(err, s.store.Close())
	}
	return nil
}

// standbyPeriod is how often an owner looks for standbys.
const standbyPeriod = 500 * time.Millisecond

// watchStandbys keeps players told of where the world will be if this server dies.
func (s *Server) watchStandbys() {
	for ok := true; ok; ok = s.pause(standbyPeriod) {
		addresses, err := s.store.Standbys()
		if err != nil {
			continue // they stand as they were
		}
		s.onLane("tell of standbys", tierWorld, func() {
			addresses = addresses[:min(len(addresses), protocol.MaxAddresses)]
			if !slices.Equal(addresses, s.standbys) {
				s.standbys = addresses
				s.tellAll(&protocol.Whereabouts{Addresses: addresses})
				s.log.Info("players know where to go if this server dies", "event", "standbys", "addresses", strings.Join(addresses, " "))
			}
		})
	}
}

func (s *Server) lost() bool {
	select {
	case <-s.store.Lost():
		return true
	default:
		return false
	}
}
