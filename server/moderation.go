package server

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/protocol"
)

func moderationCommands() []command {
	const moderate, admin = protocol.MayModerate, protocol.MayAdmin
	return []command{
		{"kick NAME [REASON...]", moderate, "disconnect a player, who may come back", (*Server).kick},
		{"ban NAME [REASON...]", moderate, "keep a name out, whether or not it is online", editing(ban)},
		{"unban NAME", moderate, "let a name back in", editing(unban)},
		{"bans", moderate, "name those who are banned", naming(func(a store.Account) bool { return a.Banned })},
		{"allow NAME", moderate, "put a name on the allow list, which counts if allow_list is set", editing(allow)},
		{"disallow NAME", moderate, "take a name off the allow list", editing(disallow)},
		{"allowed", moderate, "name those on the allow list", naming(func(a store.Account) bool { return a.Allowed })},
		{"protect NAME X1 Y1 Z1 X2 Y2 Z2", moderate, "let only one player edit a box", (*Server).protect},
		{"unprotect X1 Y1 Z1 X2 Y2 Z2", moderate, "remove the protected areas that touch a box", (*Server).unprotect},
		{"areas [NAME]", moderate, "list the protected areas, or one player's", (*Server).listAreas},
		{"grant NAME PRIVILEGE", admin, "give one of: " + protocol.AllPrivileges.String(), editing(grant)},
		{"revoke NAME PRIVILEGE", admin, "take a privilege away", editing(revoke)},
		{"privileges [NAME]", 0, "list your privileges, or another's", (*Server).listPrivileges},
		{"resetkey NAME", admin, "let the next key that joins have a name, with its things and privileges", editing(resetKey)},
	}
}

var errOutranked = errors.New("only an admin may do that to an admin")

func (c *call) outranked(by protocol.Privileges) bool {
	return by.Has(protocol.MayAdmin) && !c.privileges().Has(protocol.MayAdmin)
}

func (s *Server) kick(c *call) (string, error) {
	return s.withPlayer(c.word(), func(p *session) (string, error) {
		if c.outranked(protocol.Privileges(p.privileges.Load())) {
			return "", errOutranked
		}
		s.expel(p, because("you were kicked from the server", c.rest()))
		return "", nil
	})
}

// editing makes a command whose first argument is the account that it changes.
func editing(change func(*call, *store.Account) error) func(*Server, *call) (string, error) {
	return func(s *Server, c *call) (string, error) {
		name := c.name()
		if c.err != nil {
			return "", c.err
		}
		return "", s.changeAccount(name, func(a *store.Account) error {
			if c.outranked(s.privilegesOf(*a)) {
				return errOutranked
			}
			again := *c // a store may try twice
			return change(&again, a)
		})
	}
}

func ban(c *call, a *store.Account) error {
	a.Banned, a.BanReason = true, protocol.Printable(c.rest())
	return nil
}

func unban(_ *call, a *store.Account) error {
	if !a.Banned {
		return fmt.Errorf("%s is not banned; type bans for those who are", a.Name)
	}
	a.Banned, a.BanReason = false, ""
	return nil
}

func allow(_ *call, a *store.Account) error {
	a.Allowed = true
	return nil
}

func disallow(_ *call, a *store.Account) error {
	if !a.Allowed {
		return fmt.Errorf("%s is not on the allow list; type allowed for those who are", a.Name)
	}
	a.Allowed = false
	return nil
}

func grant(c *call, a *store.Account) error {
	privilege, err := protocol.PrivilegeNamed(c.word())
	a.Granted, a.Revoked = a.Granted|uint8(privilege), a.Revoked&^uint8(privilege)
	return err
}

func revoke(c *call, a *store.Account) error {
	privilege, err := protocol.PrivilegeNamed(c.word())
	a.Granted, a.Revoked = a.Granted&^uint8(privilege), a.Revoked|uint8(privilege)
	if err == nil && protocol.Privileges(a.Granted).Has(protocol.MayAdmin) {
		return fmt.Errorf("%s is an admin, and so has every privilege; revoke admin first", a.Name)
	}
	return err
}

func resetKey(_ *call, a *store.Account) error {
	if a.Key == nil {
		return fmt.Errorf("no key has the name %s", a.Name)
	}
	a.Key = nil
	return nil
}

// naming makes a command that lists some accounts.
func naming(wanted func(store.Account) bool) func(*Server, *call) (string, error) {
	return func(s *Server, _ *call) (string, error) {
		accounts, err := s.store.Accounts()
		var names []string
		for _, a := range accounts {
			if wanted(a) {
				names = append(names, a.Name)
			}
		}
		return strings.Join(names, " "), err
	}
}

func (s *Server) listPrivileges(c *call) (string, error) {
	if !c.more() {
		return listed(c.privileges()), nil
	}
	name := c.name()
	account, err := s.store.Account(name)
	return listed(s.privilegesOf(account)), cmp.Or(c.err, err)
}

func (s *Server) protect(c *call) (string, error) {
	return s.performSaved(c, sim.Protect{Owner: c.name(), Box: c.box()})
}

func (s *Server) unprotect(c *call) (string, error) {
	return s.performSaved(c, sim.Protect{Box: c.box()})
}

// performSaved applies a command whose arguments were read, and returns once it is on disk.
func (s *Server) performSaved(c *call, command sim.Command) (string, error) {
	if c.err != nil {
		return "", c.err
	}
	return "", s.applySaved(command)
}

func (s *Server) listAreas(c *call) (string, error) {
	owner := protocol.Account(c.rest())
	areas, err := ask(s, "run a command", func(answer func([]sim.Area)) { answer(s.world.Areas()) })
	var rows []string
	for _, a := range areas {
		if owner == "" || owner == protocol.Account(a.Owner) {
			rows = append(rows, fmt.Sprintf("%s %v to %v", a.Owner, a.Box.Min, a.Box.Max))
		}
	}
	return strings.Join(rows, "; "), err
}

func (s *Server) savedAreas() ([]sim.Area, error) {
	data, err := s.store.Data(sim.AreaPrefix)
	areas := make([]sim.Area, len(data))
	for i, d := range data {
		if err := json.Unmarshal(d.Value, &areas[i]); err != nil {
			return nil, fmt.Errorf("the protected area %s is damaged; restore a backup: %w", d.Key, err)
		}
	}
	return areas, err
}
