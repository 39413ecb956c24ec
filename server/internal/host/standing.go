package host

import (
	"cmp"
	"errors"
	"math"
	"strings"
	"time"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/text/spans"
	"terrace.example/terrace/internal/world/mods"
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/protocol"
)

// Standing is what a player's account and rank allow.
type Standing struct {
	Privileges protocol.Privileges
	// ModPrivileges may name some that no mod has just now.
	ModPrivileges mods.PrivilegeList
	Mode          game.Mode
	// Prefix goes before their name in chat.
	Prefix string
	// MutedUntil is in Unix milliseconds, or is [ForGood].
	MutedUntil int64
}

// ForGood is the end of a mute that has none.
const ForGood = math.MaxInt64

// CheckVoice returns why the player may not say anything to others, or nil.
func (s Standing) CheckVoice() error {
	if s.MutedUntil == ForGood {
		return errors.New("you are muted")
	}
	if left := time.Until(time.UnixMilli(s.MutedUntil)); left > 0 {
		return errors.New("you are muted for " + spans.Words(left))
	}
	return nil
}

// SetStanding changes what a player may do, and tells them. Commands is the usages of those that they may type.
func (tx *Tx) SetStanding(p *Player, standing Standing, commands []string) {
	before := p.standing.Swap(&standing)
	other := standing.Mode != tx.host.config.Mode
	tx.apply(sim.Grant{
		ID: p.entity.ID, Privileges: standing.Privileges, ModPrivileges: standing.ModPrivileges, OtherMode: other,
	})
	if standing.Mode != before.Mode {
		tx.Tell(p, "you are now in "+standing.Mode.String()+" mode")
	}
	if standing.Privileges != before.Privileges || standing.ModPrivileges != before.ModPrivileges {
		tx.players.tell(p, &protocol.Rights{Privileges: standing.Privileges, Commands: commands})
		tx.Tell(p, "your privileges are now: "+tx.ListAllPrivileges(standing.Privileges, standing.ModPrivileges))
	}
	if standing.MutedUntil == before.MutedUntil {
		return
	}
	if muted := standing.CheckVoice(); muted != nil {
		tx.Tell(p, muted.Error())
	} else {
		tx.Tell(p, "you may speak again")
	}
}

// ListPrivileges names some privileges for a person to read.
func ListPrivileges(privileges protocol.Privileges) string {
	if privileges == 0 {
		return "none"
	}
	return privileges.String()
}

// ModPrivileges returns the privileges that mods have added. They must not be changed.
func (tx *Tx) ModPrivileges() []mods.Privilege { return tx.world.ModPrivileges() }

// ListAllPrivileges is [ListPrivileges] with those that mods have added. It leaves out those of a mod that is away.
func (tx *Tx) ListAllPrivileges(privileges protocol.Privileges, granted mods.PrivilegeList) string {
	listed := strings.Fields(privileges.String())
	for _, added := range tx.ModPrivileges() {
		if privileges.Has(protocol.MayAdmin) || granted.Has(added.Name) {
			listed = append(listed, added.Name)
		}
	}
	return cmp.Or(strings.Join(listed, " "), ListPrivileges(0))
}
