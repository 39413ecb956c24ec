package gate

import (
	"crypto/ed25519"
	"errors"
	"fmt"
	"strings"
	"time"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/internal/text/names"
	"terrace.example/terrace/internal/text/spans"
	"terrace.example/terrace/internal/world/mods"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/server/internal/host"
)

// Policy is the settings that say who may join, and with which privileges. It must not be changed.
type Policy struct {
	Mode          game.Mode
	MaxPerAddress int
	// AllowList lets in only the accounts that are marked as allowed.
	AllowList bool
	// MaxWatchers is how many may watch. They are let in only while the web door is open and there is no allow list,
	// unless AlwaysWatchable is set.
	MaxWatchers     int
	AlwaysWatchable bool
	// Operator, if set, is the key of a player who is always let in, with every privilege.
	Operator ed25519.PublicKey
	// Ranks is by the account of each one's name.
	Ranks map[string]protocol.Rank
}

// defaultRank, if the settings have it, takes the place of the build privilege that everyone starts with.
const defaultRank = "default"

// standing returns what an account may do.
func (p *Policy) standing(a store.Account) host.Standing {
	s := host.Standing{Mode: p.Mode, MutedUntil: a.MutedUntil, ModPrivileges: mods.PrivilegeList(a.ModPrivileges)}
	if a.Mode != "" {
		_ = s.Mode.UnmarshalText([]byte(a.Mode)) // one that a later version has added is the world's here
	}
	usual, defined := p.Ranks[defaultRank]
	if !defined {
		usual.Privileges = protocol.MayBuild
	}
	if s.Mode == game.Creative {
		usual.Privileges |= protocol.MayFly
	}
	rank, ranked := p.Ranks[a.Rank]
	s.Prefix = usual.Prefix
	if ranked {
		s.Prefix = rank.Prefix
	}
	for name := range strings.FieldsSeq(usual.ModPrivileges + " " + rank.ModPrivileges) {
		s.ModPrivileges = s.ModPrivileges.With(name, true)
	}
	s.Privileges = usual.Privileges | rank.Privileges | protocol.Privileges(a.Granted)
	s.Privileges &^= protocol.Privileges(a.Revoked)
	if s.Privileges.Has(protocol.MayAdmin) {
		s.Privileges = protocol.AllPrivileges
	}
	return s
}

// caller is who is using an account's name.
type caller struct {
	key     ed25519.PublicKey
	address string
	// unlisted is set if they came in while there was no allow list, which then does not drop them.
	unlisted bool
}

func callerOf(s *host.Session) caller { return caller{s.Key(), s.Address, s.Unlisted} }

// check returns what a caller may do, or why they may not be here. Bans has those that may be on their key
// or their address.
func (p *Policy) check(c caller, a store.Account, bans []store.Account) (host.Standing, error) {
	s, now := p.standing(a), time.Now()
	switch {
	case p.Operator != nil && c.key.Equal(p.Operator):
		s.Privileges, s.MutedUntil = protocol.AllPrivileges, 0
		return s, nil
	case a.InForce(now):
		return s, banned("you are", a.Ban)
	case p.AllowList && !a.Allowed && !c.unlisted:
		return s, fmt.Errorf("%s is not on this server's allow list; ask its operator to add you", a.Name)
	case s.Privileges.Has(protocol.MayAdmin) && a.Key.Equal(c.key):
		return s, nil // or a moderator could lock an admin out by banning another name
	}
	return s, c.checkBans(bans, a.Allowed)
}

// checkBans returns the ban on a caller's key or address, if any. One on an address spares those who are allowed.
func (c caller) checkBans(bans []store.Account, allowed bool) error {
	now := time.Now()
	for _, other := range bans {
		switch {
		case !other.InForce(now):
		case other.BanKey.Equal(c.key):
			return banned("you, as "+other.Name+", are", other.Ban)
		case other.BanAddress == c.address && c.address != "" && !allowed:
			return banned("your address is", other.Ban)
		}
	}
	return nil
}

func banned(who string, ban store.Ban) error {
	var text strings.Builder
	text.WriteString(who + " banned from this server")
	if ban.BanUntil != 0 {
		text.WriteString(" for " + spans.Words(time.Until(time.UnixMilli(ban.BanUntil))))
	}
	if ban.BanReason != "" {
		text.WriteString(": " + ban.BanReason)
	}
	return errors.New(text.String())
}

// checkName returns why a key may not have an account's name.
func checkName(key ed25519.PublicKey, a store.Account) error {
	switch {
	case a.Key == nil && names.Reserved(a.Name):
		return fmt.Errorf("the name %s is kept for the server's own edits; choose another", a.Name)
	case a.Key == nil && names.HasBlanks(a.Name):
		return errors.New("that name has a letter that cannot be seen; type it without")
	case a.Key != nil && !a.Key.Equal(key):
		return store.ErrNameTaken
	}
	return nil
}
