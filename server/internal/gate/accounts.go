package gate

import (
	"cmp"
	"crypto/ed25519"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/internal/world/mods"
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/server/internal/host"
)

// Hooks is what [Accounts] needs from the rest of the server.
type Hooks struct {
	// Usages lists the commands that some privileges allow, for a client to offer.
	Usages host.Usages
	// Changed is told of each change that [Accounts.Change] has saved.
	Changed func(before, after store.Account)
}

// Accounts holds the players who are online to their accounts. Any goroutine may use it, but no task,
// as its methods block.
type Accounts struct {
	host   *host.Host
	store  store.Store
	policy atomic.Pointer[Policy]
	hooks  Hooks
	// admission is shared from reading a newcomer's account until they are in the world, and held alone
	// to enforce a change. So a newcomer is either there to be held to the change, or reads it.
	admission sync.RWMutex
}

// NewAccounts returns the accounts of a world.
func NewAccounts(h *host.Host, world store.Store, policy Policy, hooks Hooks) *Accounts {
	a := &Accounts{host: h, store: world, hooks: hooks}
	a.policy.Store(&policy)
	return a
}

// Policy returns the one in force.
func (a *Accounts) Policy() *Policy { return a.policy.Load() }

// SetPolicy replaces the policy, and holds those who are online to its ranks. It drops nobody.
func (a *Accounts) SetPolicy(policy Policy) {
	a.policy.Store(&policy)
	a.review()
}

// Ranks returns the policy's. They must not be changed.
func (a *Accounts) Ranks() map[string]protocol.Rank { return a.Policy().Ranks }

// Privileges returns what an account may do in this world.
func (a *Accounts) Privileges(account store.Account) protocol.Privileges {
	return a.Policy().standing(account).Privileges
}

// ModPrivileges returns those of the mods' that an account has been granted, or has by its rank.
func (a *Accounts) ModPrivileges(account store.Account) mods.PrivilegeList {
	return a.Policy().standing(account).ModPrivileges
}

// read returns a name's account, and the bans that may be on a caller's key or address.
func (a *Accounts) read(name string, c caller) (account store.Account, bans []store.Account, err error) {
	account, err = a.store.Account(name)
	if err != nil {
		return account, nil, err
	}
	bans, err = a.store.BansOn([]ed25519.PublicKey{c.key}, []string{c.address})
	return account, bans, err
}

// Expect returns why a traveller from another world would be kept out. If there is no reason, it claims
// the name for their key.
func (a *Accounts) Expect(name string, key ed25519.PublicKey) error {
	account, bans, err := a.read(name, caller{key: key})
	if err != nil {
		return err
	}
	standing, err := a.Policy().check(caller{key: key}, account, bans)
	if err := cmp.Or(err, checkName(key, account)); err != nil {
		return err
	}
	_, err = host.Ask(a.host, host.AcceptPlayer, func(tx *host.Tx) (host.None, error) {
		return nil, tx.Apply(sim.Knock{Name: name, Privileges: standing.Privileges})
	})
	if err != nil {
		return err
	}
	return a.store.Claim(name, key)
}

// Change saves a change to an account, and then enforces it. The store may call change more than once.
func (a *Accounts) Change(name string, change func(*store.Account) error) error {
	var before, after store.Account
	err := a.store.ChangeAccount(name, func(account *store.Account) error {
		before = *account
		err := change(account)
		after = *account
		return err
	})
	if errors.Is(err, store.ErrUnanswered) {
		return fmt.Errorf("the change may or may not have been saved: %w", err)
	}
	if err != nil {
		return err
	}
	a.hooks.Changed(before, after)
	_ = a.Enforce(name) // the change is saved, and the next review enforces it if this does not
	return nil
}

// Enforce reads an account again. If its player is online, it drops them or changes their standing to match. If it
// is banned, it also drops those who share its key or its address.
func (a *Accounts) Enforce(name string) error {
	if err := a.enforceOn(name); err != nil {
		return err
	}
	account, err := a.store.Account(name)
	if err == nil && account.InForce(time.Now()) {
		a.review()
	}
	return err
}

// enforceOn holds one player to their account.
func (a *Accounts) enforceOn(name string) error {
	a.admission.Lock()
	defer a.admission.Unlock()
	s, err := host.Ask(a.host, host.RunCommand, func(tx *host.Tx) (*host.Session, error) {
		if p, offline := tx.PlayerNamed(name); offline == nil {
			return p.Session, nil
		}
		return nil, nil
	})
	if s == nil {
		return err
	}
	account, bans, err := a.read(name, callerOf(s))
	if err != nil {
		return err
	}
	_, err = host.Ask(a.host, host.RunCommand, func(tx *host.Tx) (host.None, error) {
		if p := tx.PlayerOf(s); p != nil {
			a.holdTo(tx, p, account, bans)
		}
		return nil, nil
	})
	return err
}

func (a *Accounts) holdTo(tx *host.Tx, p *host.Player, account store.Account, bans []store.Account) {
	switch standing, err := a.Policy().check(callerOf(p.Session), account, bans); {
	case err != nil:
		tx.Expel(p, err.Error())
	case !account.Key.Equal(p.Key()):
		tx.Expel(p, "an operator has freed your name for another key")
	case standing != p.Standing():
		tx.SetStanding(p, standing, a.hooks.Usages(standing.Privileges, standing.ModPrivileges))
	}
}
