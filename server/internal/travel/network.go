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
// with the parcel makes a repeat harmless. Once the outbox has let go of the parcel, the receipt is deleted.
package travel

import (
	"context"
	"crypto/ed25519"
	"log/slog"
	"sync"
	"time"

	"terrace.example/terrace/internal/net/cluster"
	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/internal/world/sim"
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
	World    cluster.World
	Host     *host.Host
	Store    store.Store
	Accounts Accounts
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
	// forgotten is the parcels whose receipts were deleted lately.
	forgotten recentSet
	// undelivered is the players who are online, and whose parcels could not be read or saved.
	undelivered map[string]bool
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
	n.undelivered = map[string]bool{}
	defer n.running.Go(n.keepRetrying) // it needs the node to have joined
	if n.node == nil {
		return
	}
	n.node.Join(home.World, cluster.Handlers{
		Players: home.Host.Gauges().Names,
		Chat:    n.hearChat,
		Bans:    n.latestBans,
		Ban:     n.hearBan,
		Answer:  n.answer,
		// If the store is away, the gate's next review finds the change.
		Account: func(name string) { _ = home.Accounts.Enforce(name) },
	})
	n.running.Go(n.shareChat)
}

// retryEvery is how often the steps of journeys that have failed are tried again.
const retryEvery = time.Second

func (n *Network) keepRetrying() {
	for {
		select {
		case <-time.After(retryEvery):
		case <-n.ctx.Done():
			return
		}
		n.redeliver()
		if n.node != nil {
			_ = n.sendParcels(outboxPrefix) // the next round tries again
			_ = n.recallReceipts()
		}
	}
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
func (n *Network) Say(line protocol.Chat) {
	select {
	case n.chat <- line:
	default: // there is no network, or it is behind
	}
}

func (n *Network) shareChat() {
	for {
		select {
		case line := <-n.chat:
			n.node.Say(cluster.Line{From: line.From, Text: line.Text, Prefix: line.Prefix})
		case <-n.ctx.Done():
			return
		}
	}
}

// hearChat waits for the lane, so that other worlds cannot fill its queue.
func (n *Network) hearChat(line cluster.Line) {
	_, _ = host.Ask(n.home.Host, host.RunCommand, func(tx *host.Tx) (host.None, error) {
		tx.ShowChat(protocol.Chat{From: line.From, Text: line.Text, Prefix: line.Prefix})
		return nil, nil
	})
}

// save writes data in one record, and returns once that is on disk.
func (n *Network) save(data ...sim.Datum) error {
	return n.home.Host.Commit(host.RunCommand, func(tx *host.Tx) error { return tx.Apply(sim.Keep{Data: data}) })
}
