package console

import (
	"errors"
	"fmt"
	"strings"

	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/internal/text/names"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/server/internal/host"
)

// checkRank refuses to let anyone but an admin act against an admin.
func (c *call) checkRank(target protocol.Privileges) error {
	if target.Has(protocol.MayAdmin) && !c.privileges().Has(protocol.MayAdmin) {
		return errors.New("only an admin may do that to an admin")
	}
	return nil
}

func (c *call) changeAccount(name string, change func(*store.Account) error) (string, error) {
	return "", c.Accounts.Change(name, func(a *store.Account) error {
		if err := c.checkRank(c.Accounts.Privileges(*a)); err != nil {
			return err
		}
		return change(a)
	})
}

func kick(c *call, name, why string) (string, error) {
	reason := "you were kicked from the server"
	if why != "" {
		reason += ": " + why
	}
	return c.ask(func(tx *host.Tx) (string, error) {
		p, err := tx.PlayerNamed(name)
		if err != nil {
			return "", err
		}
		if err := c.checkRank(p.Privileges()); err != nil {
			return "", err
		}
		tx.Expel(p, reason)
		return "", nil
	})
}

func ban(c *call, name, why string) (string, error) {
	return c.changeAccount(name, func(a *store.Account) error {
		a.SetBan(true, names.Printable(why))
		return nil
	})
}

func unban(c *call, name string) (string, error) {
	return c.changeAccount(name, func(a *store.Account) error {
		if !a.Banned {
			return fmt.Errorf("%s is not banned; type bans for those who are", a.Name)
		}
		a.SetBan(false, "")
		return nil
	})
}

func allow(c *call, name string) (string, error) {
	return c.changeAccount(name, func(a *store.Account) error {
		a.Allowed = true
		return nil
	})
}

func disallow(c *call, name string) (string, error) {
	return c.changeAccount(name, func(a *store.Account) error {
		if !a.Allowed {
			return fmt.Errorf("%s is not on the allow list; type allowed for those who are", a.Name)
		}
		a.Allowed = false
		return nil
	})
}

func grant(c *call, name string, granted protocol.Privileges) (string, error) {
	return c.changeAccount(name, func(a *store.Account) error {
		a.Granted |= uint8(granted)
		a.Revoked &^= uint8(granted)
		return nil
	})
}

func revoke(c *call, name string, revoked protocol.Privileges) (string, error) {
	return c.changeAccount(name, func(a *store.Account) error {
		a.Granted &^= uint8(revoked)
		a.Revoked |= uint8(revoked)
		if protocol.Privileges(a.Granted).Has(protocol.MayAdmin) {
			return fmt.Errorf("%s is an admin, and so has every privilege; revoke admin first", a.Name)
		}
		return nil
	})
}

func resetKey(c *call, name string) (string, error) {
	return c.changeAccount(name, func(a *store.Account) error {
		if a.Key == nil {
			return fmt.Errorf("no key has the name %s", a.Name)
		}
		a.Key = nil
		return nil
	})
}

func listBanned(c *call) (string, error) {
	return c.listAccounts(func(a store.Account) bool { return a.Banned })
}

func listAllowed(c *call) (string, error) {
	return c.listAccounts(func(a store.Account) bool { return a.Allowed })
}

func (c *call) listAccounts(wanted func(store.Account) bool) (string, error) {
	accounts, err := c.Store.Accounts()
	var listed []string
	for _, a := range accounts {
		if wanted(a) {
			listed = append(listed, a.Name)
		}
	}
	return strings.Join(listed, " "), err
}

func listPrivileges(c *call, name string) (string, error) {
	if name == "" {
		return host.ListPrivileges(c.privileges()), nil
	}
	account, err := c.Store.Account(name)
	if err != nil {
		return "", err
	}
	return host.ListPrivileges(c.Accounts.Privileges(account)), nil
}
