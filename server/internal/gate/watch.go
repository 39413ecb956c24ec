package gate

import (
	"context"
	"crypto/ed25519"
	"errors"
	"fmt"
	"sync/atomic"

	"terrace.example/terrace/internal/net/transport"
	"terrace.example/terrace/internal/text/words"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/server/internal/host"
)

// Why a watcher is refused or dropped.
var (
	errUnwatchable = errors.New("this server does not let anyone watch; join it to see its world")
	errListedOnly  = errors.New("only the players on this server's allow list may see its world")
	errShortOfTime = passing{errors.New("the server is too busy with its players to be watched; try again later")}
	errOnlyLooks   = errors.New("a watcher may only look; join the game to do more")
)

// watcher is the connection of a client that only looks.
type watcher struct {
	*connection
	// welcomed is set once it may be sent news.
	welcomed atomic.Bool
	// unanswered is how many rounds have passed since it last sent a ping back.
	unanswered atomic.Int32
}

// Watchable reports whether watchers are let in when there is room.
func (g *Gate) Watchable() bool { return g.checkWatchable() == nil }

func (g *Gate) checkWatchable() error {
	switch policy := g.config.Accounts.Policy(); {
	case policy.MaxWatchers == 0:
		return errUnwatchable
	case policy.AlwaysWatchable:
		return nil
	case !g.watchers.invited.Load():
		return errUnwatchable
	case policy.AllowList:
		return errListedOnly
	}
	return nil
}

// serveWatcher is [Gate.serveControl] for a watcher. One for whom there is no room is refused without waiting.
func (g *Gate) serveWatcher(stream *transport.Stream, hello *protocol.Hello, admitted func()) error {
	if err := g.checkWatchable(); err != nil {
		return err
	}
	if g.config.Host.ShortOfTime() {
		return errShortOfTime
	}
	policy := g.config.Accounts.Policy()
	release, ok := g.watchers.quota.Take(stream.RemoteAddr(), policy.MaxPerAddress)
	if !ok {
		const reason = "this server allows %s from one address, and yours has that many"
		return passing{fmt.Errorf(reason, words.Count(policy.MaxPerAddress, "watcher"))}
	}
	defer release()
	session := g.config.Host.NewWatcher(stream)
	w := &watcher{connection: newConnection(g, session, newRates(g.config.Runtime))}
	seated := g.watchers.add(w, policy.MaxWatchers)
	if !seated {
		return tooManyWatchers(policy.MaxWatchers)
	}
	defer g.watchers.remove(w)
	admitted() // even a slow store must not keep it among the strangers, whose room players need
	bans, err := g.config.Store.BansOn([]ed25519.PublicKey{session.Key()}, []string{session.Address})
	if err != nil {
		return passing{errors.New("the server cannot read its bans; try again later")}
	}
	if err := callerOf(session).checkBans(bans, false); err != nil {
		return err
	}
	g.config.Host.WelcomeWatcher(session, hello)
	w.welcomed.Store(true)
	defer context.AfterFunc(g.ctx, func() { w.dismiss(passing{host.ErrStopping}) })()
	w.read(stream, w.receivePing)
	return nil
}

func tooManyWatchers(most int) error {
	return passing{fmt.Errorf("the server has as many watchers as it allows, %d; try again later", most)}
}

// dismiss drops a watcher, and asks it to come back if the reason may pass.
func (w *watcher) dismiss(reason error) {
	w.session.Dismiss(reason.Error(), errors.As(reason, new(passing)))
}

func (w *watcher) receivePing(message protocol.Message) error {
	if _, ok := message.(*protocol.Ping); !ok {
		return errOnlyLooks
	}
	w.unanswered.Store(0)
	_ = w.rates.chat.Wait(w.gate.ctx) // a flood of them holds up only its own stream
	return nil
}

func (w *watcher) receiveWant(message protocol.Message) error {
	want, ok := message.(*protocol.Want)
	if !ok {
		return errOnlyLooks
	}
	return w.want(want)
}
