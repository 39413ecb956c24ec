package server

import (
	"crypto/ed25519"
	"errors"
	"fmt"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/protocol"
)

// privilegesOf returns what an account may do in this world.
func (s *Server) privilegesOf(a store.Account) protocol.Privileges {
	usual := protocol.MayBuild
	if s.config.Mode == game.Creative {
		usual |= protocol.MayFly
	}
	privileges := (usual | protocol.Privileges(a.Granted)) &^ protocol.Privileges(a.Revoked)
	if privileges.Has(protocol.MayAdmin) {
		return protocol.AllPrivileges
	}
	return privileges
}

// standing returns a player's privileges, or why it may not be here.
func (s *Server) standing(key ed25519.PublicKey, a store.Account) (protocol.Privileges, error) {
	switch {
	case s.config.Operator != nil && key.Equal(s.config.Operator):
		return protocol.AllPrivileges, nil
	case a.Banned:
		return 0, errors.New(because("you are banned from this server", a.BanReason))
	case s.config.AllowList && !a.Allowed:
		return 0, fmt.Errorf("%s is not on this server's allow list; ask its operator to add you", a.Name)
	}
	return s.privilegesOf(a), nil
}

func because(what, why string) string {
	if why == "" {
		return what
	}
	return what + ": " + why
}

func (s *Server) tellRights(p *session) {
	privileges := protocol.Privileges(p.privileges.Load())
	s.tell(p, &protocol.Rights{Privileges: privileges, Commands: s.usages(privileges)})
}

// changeAccount saves a change, and then holds the account's player to it.
func (s *Server) changeAccount(name string, change func(*store.Account) error) error {
	var before, after store.Account
	if err := s.store.ChangeAccount(name, func(a *store.Account) error {
		before = *a
		defer func() { after = *a }()
		return change(a)
	}); err != nil {
		return err
	}
	s.shareAccount(before, after)
	return s.enforce(name)
}

// enforce reads an account again, and drops its player or changes its privileges to match. Anyone
// who is being let in has either got here first, or reads the account as it is now.
func (s *Server) enforce(name string) error {
	s.admission.Lock()
	defer s.admission.Unlock()
	account, err := s.store.Account(name)
	if err != nil {
		return err
	}
	_, err = s.query(func() (string, error) {
		if p := s.accounts[protocol.Account(name)]; p != nil {
			s.holdTo(p, account)
		}
		return "", nil
	})
	return err
}

func (s *Server) holdTo(p *session, account store.Account) {
	switch privileges, err := s.standing(p.control.Peer, account); {
	case err != nil:
		s.expel(p, err.Error())
	case !account.Key.Equal(p.control.Peer):
		s.expel(p, "an operator has freed your name for another key")
	case p.privileges.Swap(uint32(privileges)) != uint32(privileges):
		s.apply(sim.Grant{ID: p.entity.ID, Privileges: privileges})
		s.tellRights(p)
		s.notify(p.entity, "your privileges are now: "+listed(privileges))
	}
}

func listed(privileges protocol.Privileges) string {
	if privileges == 0 {
		return "none"
	}
	return privileges.String()
}

// expel drops a player, who is out of the world when it returns.
func (s *Server) expel(p *session, reason string) {
	p.drop(reason)
	s.leave(p)
}
