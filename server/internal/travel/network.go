// Package travel is a world's part in a network of worlds: shared chat and bans, the directory, and
// players' journeys with all that they carry.
//
//	network, err := travel.Connect(url, log)
//	network.Join(ctx, travel.Home{World: self, Host: h, Store: store, Accounts: accounts})
//	defer network.Close()
//	err = network.Send("ada", "wilds", leaving)
//
// A traveller's things are always in exactly one place that is on disk, and each step that moves them is
// one record:
//
//	inventory here → outbox here → parcel there → inventory there
//
// Only the middle step crosses worlds. It is repeated until it is answered, and the receipt that is saved
// with the parcel makes a repeat harmless.
package travel

import (
	"context"
	"crypto/ed25519"
	"log/slog"
	"sync"

	"terrace.example/terrace/internal/net/cluster"
	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/internal/text/names"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/server/internal/host"
)

// maxShared bounds the chat that waits for NATS.
const maxShared = 1024

// Accounts is what a network needs of the gate's.
type Accounts interface {
	// Expect returns why a traveller would be kept out, or else claims the name for their key.
	Expect(name string, key ed25519.PublicKey) error
	// Enforce holds a player who is online to their account as it is now.
	Enforce(name string) error
}

// Home is the world that this server runs.
type Home struct {
	// World is its entry in the directory.
	World      cluster.World
	Host       *host.Host
	Store      store.Store
	Accounts   Accounts
	MaxPlayers int
}

// Network joins one world to the others. Any goroutine may use it.
type Network struct {
	node    *cluster.Node // nil if the world is alone
	chat    chan protocol.Chat
	ctx     context.Context
	home    Home
	running sync.WaitGroup
	// receiving lets one goroutine at a time handle the parcels that have come.
	receiving sync.Mutex
}

// Connect starts to connect to a NATS server. With no URL the world is alone: it shares nothing, but
// still hands out the parcels that came while it was in a network.
func Connect(url string, log *slog.Logger) (*Network, error) {
	if url == "" {
		return new(Network), nil
	}
	node, err := cluster.Connect(url, log)
	if err != nil {
		return nil, err
	}
	return &Network{node: node, chat: make(chan protocol.Chat, maxShared)}, nil
}

// Connected reports whether the world is in a network. If not, Worlds and Send must not be called.
func (n *Network) Connected() bool { return n.node != nil }

// Join lists the world in the directory, and serves the other worlds until ctx ends. Before it, only
// Say and Close may be called.
func (n *Network) Join(ctx context.Context, home Home) {
	n.ctx = ctx
	n.home = home
	if n.node == nil {
		return
	}
	n.node.Join(home.World, cluster.Handlers{
		Players: home.Host.Gauges().Names,
		Chat:    n.hearChat,
		Ban:     n.hearBan,
		Answer:  n.answer,
		// If the store is away, the change holds from the player's next join.
		Account: func(name string) { _ = home.Accounts.Enforce(name) },
	})
	n.running.Go(n.shareChat)
	n.running.Go(n.keepSendingParcels)
}

// Close leaves the network, once the context that Join was given has ended.
func (n *Network) Close() {
	if n.node != nil {
		n.node.Close()
	}
	n.running.Wait()
}

// Worlds returns the directory, this world included.
func (n *Network) Worlds() []cluster.World { return n.node.Worlds() }

// Say passes a line of chat on to the other worlds. It never blocks.
func (n *Network) Say(from, text string) {
	select {
	case n.chat <- protocol.Chat{From: from, Text: text}:
	default: // there is no network, or it is behind
	}
}

func (n *Network) shareChat() {
	for {
		select {
		case line := <-n.chat:
			n.node.Say(line.From, line.Text)
		case <-n.ctx.Done():
			return
		}
	}
}

// hearChat waits for the lane, so that other worlds cannot fill its queue.
func (n *Network) hearChat(line cluster.Line) {
	_, _ = host.Ask(n.home.Host, host.RunCommand, func(tx *host.Tx) (host.None, error) {
		tx.ShowChat(line.From, line.Text)
		return nil, nil
	})
}

// ShareAccount tells the other worlds of a change that was made here.
func (n *Network) ShareAccount(before, after store.Account) {
	if n.node == nil {
		return
	}
	if before.Banned || after.Banned {
		n.node.Ban(after.Name, after.Banned, after.BanReason)
	}
	n.node.AccountChanged(after.Name)
}

func (n *Network) hearBan(ban cluster.Ban) error {
	name, err := names.Check(ban.Name)
	if err != nil {
		return err
	}
	err = n.home.Store.ChangeAccount(name, func(a *store.Account) error {
		a.Banned, a.BanReason = ban.Banned, ban.Reason
		return nil
	})
	if err != nil {
		return err
	}
	return n.home.Accounts.Enforce(name)
}
