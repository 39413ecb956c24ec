package gate

import (
	"time"

	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/internal/text/names"
	"terrace.example/terrace/server/internal/host"
)

// reviewEvery is how often the accounts of those who are online are read again. Other servers may change
// them, and the message that says so may be lost.
const reviewEvery = 2 * time.Second

func (g *Gate) keepReviewing() {
	for {
		select {
		case <-time.After(reviewEvery):
		case <-g.ctx.Done():
			return
		}
		var sessions []*host.Session
		for _, c := range g.guests.connections() {
			sessions = append(sessions, c.session)
		}
		g.config.Accounts.review(sessions)
	}
}

// review enforces the accounts that no longer match their sessions. What fails is left to the next review.
func (a *Accounts) review(sessions []*host.Session) {
	online := make([]string, len(sessions))
	for i, s := range sessions {
		online[i] = s.Name
	}
	read, err := a.store.AccountsNamed(online)
	if err != nil {
		return
	}
	accounts := map[string]store.Account{}
	for _, account := range read {
		accounts[names.Account(account.Name)] = account
	}
	for _, s := range sessions {
		account := accounts[s.Account]
		privileges, err := a.policy.check(s.Key(), account)
		matches := err == nil && privileges == s.Privileges() && account.Key.Equal(s.Key())
		if !matches && s.Playing() {
			_ = a.Enforce(s.Name)
		}
	}
}
