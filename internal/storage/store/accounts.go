package store

import (
	"crypto/ed25519"
	"slices"
	"strings"
	"time"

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
	Banned           bool
	BanReason        string
	// BanTime is when the name was last banned or let back in, in Unix milliseconds, or zero. Stores that
	// exchange bans keep the latest.
	BanTime int64
	// Allowed is whether the name is on the allow list.
	Allowed bool
}

// SetBan bans the name or lets it back in, as of now.
func (a *Account) SetBan(banned bool, reason string) {
	a.Banned, a.BanReason = banned, reason
	a.BanTime = max(time.Now().UnixMilli(), a.BanTime+1) // the last may have come from a clock that is ahead
}

// fields returns where to read a row of the accounts.
func (a *Account) fields() row {
	key := (*[]byte)(&a.Key)
	return row{new(string), &a.Name, key, &a.Granted, &a.Revoked, &a.Banned, &a.BanReason, &a.Allowed, &a.BanTime}
}

func (a *Account) row(account string) row {
	reason := names.Printable(a.BanReason)
	return row{account, a.Name, []byte(a.Key), a.Granted, a.Revoked, a.Banned, reason, a.Allowed, a.BanTime}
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

func (d *database) LatestBans(most int) ([]Account, error) {
	return d.selectAccounts("WHERE ban_ms > 0 ORDER BY ban_ms DESC LIMIT ?", row{most})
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
	a, err := d.Account(name)
	if err == nil && a.Key == nil {
		err = d.ChangeAccount(name, func(now *Account) error {
			if now.Key == nil {
				now.Name, now.Key = name, key
			}
			a = *now
			return nil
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
		forget = "DELETE FROM accounts" + ours + " AND granted + revoked + banned + allowed + ban_ms = 0"
	)
	return d.transact(func(db *executor) error {
		if err := db.exec(forget, names.Account(name), []byte(key)); err != nil {
			return err
		}
		return db.exec("UPDATE accounts SET key = NULL"+ours, names.Account(name), []byte(key))
	})
}
