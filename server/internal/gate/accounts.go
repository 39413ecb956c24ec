package gate

import (
	"cmp"
	"crypto/ed25519"
	"errors"
	"fmt"
	"sync"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/internal/text/names"
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/server/internal/host"
)

// Policy is the settings that say who may join, and with which privileges.
type Policy struct {
	Mode game.Mode
	// AllowList lets in only the accounts that are marked as allowed.
	AllowList bool
	// Operator, if set, is the key of a player who is always let in, with every privilege.
	Operator ed25519.PublicKey
}

func (p Policy) privileges(a store.Account) protocol.Privileges {
	usual := protocol.MayBuild
	if p.Mode == game.Creative {
		usual |= protocol.MayFly
	}
	privileges := (usual | protocol.Privileges(a.Granted)) &^ protocol.Privileges(a.Revoked)
	if privileges.Has(protocol.MayAdmin) {
		return protocol.AllPrivileges
	}
	return privileges
}

// check returns a player's privileges, or why they may not be here.
func (p Policy) check(key ed25519.PublicKey, a store.Account) (protocol.Privileges, error) {
	switch {
	case p.Operator != nil && key.Equal(p.Operator):
		return protocol.AllPrivileges, nil
	case a.Banned && a.BanReason != "":
		return 0, errors.New("you are banned from this server: " + a.BanReason)
	case a.Banned:
		return 0, errors.New("you are banned from this server")
	case p.AllowList && !a.Allowed:
		return 0, fmt.Errorf("%s is not on this server's allow list; ask its operator to add you", a.Name)
	}
	return p.privileges(a), nil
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

// Hooks is what [Accounts] needs from the rest of the server.
type Hooks struct {
	// Usages lists the commands that some privileges allow, for a client to offer.
	Usages func(protocol.Privileges) []string
	// Changed is told of each change that [Accounts.Change] has saved.
	Changed func(before, after store.Account)
}

// Accounts holds the players who are online to their accounts. Any goroutine may use it, but no task,
// as its methods block.
type Accounts struct {
	host   *host.Host
	store  store.Store
	policy Policy
	hooks  Hooks
	// admission is shared from reading a newcomer's account until they are in the world, and held alone
	// to enforce a change. So a newcomer is either there to be held to the change, or reads it.
	admission sync.RWMutex
}

// NewAccounts returns the accounts of a world.
func NewAccounts(h *host.Host, world store.Store, policy Policy, hooks Hooks) *Accounts {
	return &Accounts{host: h, store: world, policy: policy, hooks: hooks}
}

// Privileges returns what an account may do in this world.
func (a *Accounts) Privileges(account store.Account) protocol.Privileges {
	return a.policy.privileges(account)
}

func (a *Accounts) rights(privileges protocol.Privileges) protocol.Rights {
	return protocol.Rights{Privileges: privileges, Commands: a.hooks.Usages(privileges)}
}

// Expect returns why a traveller from another world would be kept out. If there is no reason, it claims
// the name for their key.
func (a *Accounts) Expect(name string, key ed25519.PublicKey) error {
	account, err := a.store.Account(name)
	if err != nil {
		return err
	}
	privileges, err := a.policy.check(key, account)
	if err := cmp.Or(err, checkName(key, account)); err != nil {
		return err
	}
	_, err = host.Ask(a.host, host.AcceptPlayer, func(tx *host.Tx) (host.None, error) {
		return nil, tx.Apply(sim.Knock{Name: name, Privileges: privileges})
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

// Enforce reads an account again. If its player is online, it drops them or changes their privileges to match.
func (a *Accounts) Enforce(name string) error {
	a.admission.Lock()
	defer a.admission.Unlock()
	account, err := a.store.Account(name)
	if err != nil {
		return err
	}
	_, err = host.Ask(a.host, host.RunCommand, func(tx *host.Tx) (host.None, error) {
		if p, offline := tx.PlayerNamed(name); offline == nil {
			a.holdTo(tx, p, account)
		}
		return nil, nil
	})
	return err
}

func (a *Accounts) holdTo(tx *host.Tx, p *host.Player, account store.Account) {
	switch privileges, err := a.policy.check(p.Key(), account); {
	case err != nil:
		tx.Expel(p, err.Error())
	case !account.Key.Equal(p.Key()):
		tx.Expel(p, "an operator has freed your name for another key")
	case privileges != p.Privileges():
		tx.Grant(p, a.rights(privileges))
	}
}
