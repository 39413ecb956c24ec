package store

import (
	"crypto/ed25519"
	"slices"
	"strings"

	"terrace.example/terrace/internal/text/names"
)

// Account is a name, and what its player may do.
type Account struct {
	// Name is spelt as it first was.
	Name string
	// Key is nil until a player takes the name.
	Key ed25519.PublicKey
	// Granted and Revoked are the privileges that differ from the usual ones, as bits.
	Granted, Revoked uint8
	// Allowed is whether the name is on the allow list.
	Allowed bool
	Ban
	// MutedUntil is when the player may speak again, in Unix milliseconds.
	MutedUntil int64
	// Rank names one in the settings, and Mode a kind of game that takes the place of the world's. Both may be empty.
	Rank, Mode string
	// ModPrivileges is the names of those that mods have added, in order and with spaces between.
	ModPrivileges string
}

// fields returns where to read a row of the accounts.
func (a *Account) fields() row {
	return row{
		new(string), &a.Name, (*[]byte)(&a.Key), &a.Granted, &a.Revoked, &a.Banned, &a.BanReason, &a.Allowed,
		&a.BanTime, &a.BanUntil, &a.BanBy, (*[]byte)(&a.BanKey), &a.BanAddress, &a.MutedUntil, &a.Rank, &a.Mode,
		&a.ModPrivileges,
	}
}

func (a *Account) row(account string) row {
	text := names.Printable // these may have come from another server
	return row{
		account, a.Name, []byte(a.Key), a.Granted, a.Revoked, a.Banned, text(a.BanReason), a.Allowed,
		a.BanTime, a.BanUntil, text(a.BanBy), []byte(a.BanKey), text(a.BanAddress), a.MutedUntil, a.Rank, a.Mode,
		a.ModPrivileges,
	}
}

func (d *database) selectAccounts(clauses string, args row) (accounts []Account, err error) {
	err = d.read(func(db *executor) error {
		return db.each(accountsTable.selectAll()+" "+clauses, args, func(scan scanner) error {
			accounts = append(accounts, Account{})
			return scan(accounts[len(accounts)-1].fields()...)
		})
	})
	return accounts, err
}

func (d *database) Account(name string) (Account, error) {
	accounts, err := d.AccountsNamed([]string{name})
	if len(accounts) == 0 {
		return Account{Name: name}, err
	}
	return accounts[0], nil
}

func (d *database) AccountsNamed(players []string) (accounts []Account, err error) {
	keys := make(row, len(players))
	for i, name := range players {
		keys[i] = names.Account(name)
	}
	for some := range slices.Chunk(keys, statementRows) {
		found, err := d.selectAccounts("WHERE account IN "+placeholders(len(some)), some)
		if err != nil {
			return nil, err
		}
		accounts = append(accounts, found...)
	}
	return accounts, nil
}

func (d *database) Accounts() ([]Account, error) {
	accounts, err := d.selectAccounts("", nil)
	// The engines would each sort in their own way.
	slices.SortFunc(accounts, func(a, b Account) int {
		return strings.Compare(names.Account(a.Name), names.Account(b.Name))
	})
	return accounts, err
}

// maxNamesakes bounds the names that are listed for one key, and for one address.
const maxNamesakes = 64

func (d *database) Namesakes(key ed25519.PublicKey, address string) (byKey, byAddress []Account, err error) {
	const latest = "SELECT account FROM places WHERE address = ? AND address != '' ORDER BY seen_ms DESC LIMIT ?"
	byKey, err = d.selectAccounts("WHERE key = ? ORDER BY account LIMIT ?", row{[]byte(key), maxNamesakes})
	if err != nil {
		return nil, nil, err
	}
	byAddress, err = d.selectAccounts("WHERE account IN ("+latest+") ORDER BY account", row{address, maxNamesakes})
	return byKey, byAddress, err
}

func (d *database) ChangeAccount(name string, change func(*Account) error) error {
	return d.transact(func(db *executor) error { return changeAccount(db, name, change) })
}

func changeAccount(db *executor, name string, change func(*Account) error) error {
	a, account := Account{Name: name}, names.Account(name)
	// Writing the row first locks it against other nodes, even if it is new.
	lock := "INSERT INTO accounts (" + accountsTable.columns + ") VALUES " + placeholders(accountsTable.width()) +
		" ON CONFLICT (account) DO UPDATE SET name = accounts.name RETURNING " + accountsTable.columns
	if _, err := db.one(lock, a.row(account), a.fields()...); err != nil {
		return err
	}
	if err := change(&a); err != nil {
		return err
	}
	return db.put(accountsTable, a.row(account))
}

func (d *database) Claim(name string, key ed25519.PublicKey) error {
	// It is one short statement, as a rush of newcomers take turns at it.
	const take = `INSERT INTO accounts (account, name, key, granted, revoked, banned, ban_reason, allowed)
		VALUES (?, ?, ?, 0, 0, 0, '', 0) ON CONFLICT (account) DO UPDATE SET key = coalesce(accounts.key, excluded.key),
		name = CASE WHEN accounts.key IS NULL THEN excluded.name ELSE accounts.name END RETURNING key`
	a, err := d.Account(name)
	if err == nil && a.Key == nil {
		err = d.transact(func(db *executor) error {
			_, err := db.one(take, row{names.Account(name), name, []byte(key)}, (*[]byte)(&a.Key))
			return err
		})
	}
	if err == nil && !a.Key.Equal(key) {
		return ErrNameTaken
	}
	return err
}

// Unclaim leaves no row behind unless an operator has changed the account, so refused names take no room.
func (d *database) Unclaim(name string, key ed25519.PublicKey) error {
	const (
		ours   = " WHERE account = ? AND key = ?"
		forget = "DELETE FROM accounts" + ours + " AND granted + revoked + banned + allowed + ban_ms = 0" +
			" AND muted_until_ms = 0 AND rank = '' AND mode = '' AND mod_privileges = ''"
	)
	return d.transact(func(db *executor) error {
		if err := db.exec(forget, names.Account(name), []byte(key)); err != nil {
			return err
		}
		return db.exec("UPDATE accounts SET key = NULL"+ours, names.Account(name), []byte(key))
	})
}
