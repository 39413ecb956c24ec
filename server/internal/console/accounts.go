package console

import (
	"errors"
	"fmt"
	"slices"

	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/protocol"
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

// changeAndWarn is changeAccount, with a remark if the name has never played. It may be mistyped, and whoever joins
// with it first gets what it was given.
func (c *call) changeAndWarn(name string, change func(*store.Account) error) (string, error) {
	unknown := false
	_, err := c.changeAccount(name, func(a *store.Account) error {
		unknown = a.Key == nil
		return change(a)
	})
	if err != nil || !unknown {
		return "", err
	}
	c.tellUnknown(name)
	c.remark = name + " has never played here; check the spelling"
	return "", nil
}

func neverPlayed(name string) error { return fmt.Errorf("nobody called %.40q has played here", name) }

func (c *call) tellUnknown(name string) {
	c.tell("Mind that %s has never played here, so check the spelling.", name)
}

// tellIfUnknown adds that warning to the prose alone.
func (c *call) tellIfUnknown(name string) error {
	account, err := c.Store.Account(name)
	if err == nil && account.Key == nil {
		c.tellUnknown(name)
	}
	return err
}

func allow(c *call, name string) (string, error) {
	c.tell("%s is on the allow list.", name)
	return c.changeAccount(name, func(a *store.Account) error {
		a.Allowed = true
		return nil
	})
}

func disallow(c *call, name string) (string, error) {
	c.tell("%s is off the allow list.", name)
	return c.changeAccount(name, func(a *store.Account) error {
		if !a.Allowed {
			return fmt.Errorf("%s is not on the allow list; type allowed for those who are", a.Name)
		}
		a.Allowed = false
		return nil
	})
}

func resetKey(c *call, name string) (string, error) {
	c.tell("The next key that joins as %s gets that name.", name)
	return c.changeAccount(name, func(a *store.Account) error {
		if a.Key == nil {
			return fmt.Errorf("no key has the name %s", a.Name)
		}
		a.Key = nil
		return nil
	})
}

func listAllowed(c *call) (string, error) {
	allowed, err := c.accountsWhere(func(a store.Account) bool { return a.Allowed })
	return c.tellNames("On the allow list:", namesOf(allowed), "Nobody is on the allow list."), err
}

func (c *call) accountsWhere(wanted func(store.Account) bool) ([]store.Account, error) {
	accounts, err := c.Store.Accounts()
	return slices.DeleteFunc(accounts, func(a store.Account) bool { return !wanted(a) }), err
}

func namesOf(accounts []store.Account) (listed []string) {
	for _, a := range accounts {
		listed = append(listed, a.Name)
	}
	return listed
}
