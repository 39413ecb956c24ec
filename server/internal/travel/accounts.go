package travel

import (
	"errors"
	"time"

	"terrace.example/terrace/internal/net/cluster"
	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/internal/text/names"
)

func banOf(a store.Account) cluster.Ban {
	ban := cluster.Ban{
		Name: a.Name, Banned: a.Banned, Reason: a.BanReason, Time: time.UnixMilli(a.BanTime),
		By: a.BanBy, Key: a.BanKey, Address: a.BanAddress,
	}
	if a.BanUntil != 0 {
		ban.Until = time.UnixMilli(a.BanUntil)
	}
	return ban
}

// ShareAccount tells the other worlds of a change that was saved here.
func (n *Network) ShareAccount(before, after store.Account) {
	if n.node == nil {
		return
	}
	if before.BanTime != after.BanTime {
		n.node.Ban(banOf(after))
	}
	n.node.AccountChanged(after.Name)
}

func (n *Network) latestBans() (bans []cluster.Ban, err error) {
	accounts, err := n.home.Store.LatestBans(cluster.MaxBans)
	for _, a := range accounts {
		bans = append(bans, banOf(a))
	}
	return bans, err
}

var errOldNews = errors.New("the store has the same or a later word")

func (n *Network) hearBan(ban cluster.Ban) error {
	name, unusable := names.Check(ban.Name)
	if unusable != nil {
		return nil //nolint:nilerr // nobody can join under that name, so there is nothing to try again
	}
	err := n.home.Store.ChangeAccount(name, func(a *store.Account) error {
		if ban.Time.UnixMilli() <= a.BanTime {
			return errOldNews
		}
		a.Ban = store.Ban{
			Banned: ban.Banned, BanReason: ban.Reason, BanTime: ban.Time.UnixMilli(),
			BanBy: ban.By, BanKey: ban.Key, BanAddress: ban.Address,
		}
		if !ban.Until.IsZero() {
			a.BanUntil = ban.Until.UnixMilli()
		}
		if ban.Banned && ban.Key == nil { // they may have played only here
			a.BanKey = a.Key
		}
		return nil
	})
	if errors.Is(err, errOldNews) {
		return nil
	}
	if err != nil {
		return err
	}
	return n.home.Accounts.Enforce(name)
}
