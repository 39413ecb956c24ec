// Package gate is a server's sockets, and who gets in through them.
//
//	sockets, err := gate.Listen(":7878")
//	accounts := gate.NewAccounts(h, store, policy, hooks)
//	g := gate.Open(ctx, sockets, gate.Config{Host: h, Accounts: accounts, …})
//	defer g.Close()
//
// Each connection has a goroutine. It shakes hands, checks the player's account, reads what the player
// has saved, and has the host put the player in the world. From then on it passes the client's messages
// to the lane, within limits that keep one client from holding up the rest.
//
// A watcher gets in by the same sockets, but has no account and never reaches the lane. It is sent the cells that it
// asks for and, once a second, the host's news.
package gate

import (
	"context"
	"fmt"
	"log/slog"
	"net"
	"sync"
	"sync/atomic"

	"terrace.example/terrace/internal/net/transport"
	"terrace.example/terrace/internal/ops/lograte"
	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/internal/text/words"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/runtime"
	"terrace.example/terrace/server/internal/host"
)

// Config is what a gate needs. It has no defaults.
type Config struct {
	Runtime  *runtime.Runtime
	Host     *host.Host
	Store    store.Store
	Accounts *Accounts
	Identity transport.Identity
	Log      *slog.Logger

	// Cost returns how many lines of chat a command counts as.
	Cost func(line string) int
	// Command is given each command that a player types in chat, and answers the request itself. It
	// runs on the lane, must not block, and reports false if it has no room.
	Command func(by *host.Session, request protocol.RequestID, line string) bool
	Tools   Tools
	// Joined is called, on a goroutine of its own, for each player who has come into the world.
	Joined func(name string)
}

// Tools does what a builder asks for in messages of their own, in order with their commands.
type Tools interface {
	// OfferTool is as [Config.Command], for a copy, a paste, an undo or a redo.
	OfferTool(by *host.Session, asked protocol.Message) bool
	// Busy reports whether a player has a command that has not ended.
	Busy(by *host.Session) bool
	// Carry takes a piece of a clip, or a receipt for one. It may block.
	Carry(by *host.Session, part protocol.Message)
}

// Gate accepts players. Any goroutine may use it.
type Gate struct {
	config   Config
	ctx      context.Context
	sockets  *Sockets
	hub      *transport.Hub // nil if there are no datagrams
	inputs   atomic.Int64   // counts the datagrams that were a player's input
	quota    transport.Quota
	bouncer  transport.Bouncer
	refusals *lograte.Logger
	guests   guests
	watchers watchers
	rates    rateBook
	doors    doors
	running  sync.WaitGroup
}

// Open takes over the sockets, and starts to accept players. To end it, cancel ctx and call [Gate.Close].
func Open(ctx context.Context, sockets *Sockets, config Config) *Gate {
	g := &Gate{config: config, ctx: ctx, sockets: sockets, refusals: lograte.New(config.Log)}
	if sockets.udp != nil {
		g.hub = transport.NewHub(sockets.udp, config.Host.ApplyInputs)
		g.running.Go(g.hub.Serve)
		if g.hub.Defers() {
			(&collector{gate: g}).later()
		}
	} else if _, ok := sockets.listener.(transport.Door); ok {
		g.hub = transport.NewHub(nil, config.Host.ApplyInputs) // it serves only the door's sockets
	}
	g.running.Go(g.keepReviewing)
	g.running.Go(g.keepTendingWatchers)
	g.acceptOn(sockets.listener)
	return g
}

// Close closes every socket, and returns when every connection has ended. The host must have halted,
// as that is what drops the players who are in the world.
func (g *Gate) Close() {
	g.sockets.Close()
	g.doors.close()
	g.guests.close()
	g.running.Wait()
}

// acceptOn starts to serve a listener, and any sockets for datagrams that it brings.
func (g *Gate) acceptOn(listener net.Listener) {
	g.running.Go(func() { transport.AcceptAll(listener, g.config.Log, g.accept) })
	if door, ok := listener.(transport.Door); ok && g.hub != nil {
		for _, socket := range door.Sockets() {
			g.running.Go(func() { g.hub.ServeOn(socket) })
		}
	}
}

// streamsEach is how many connections a player has.
const streamsEach = 2

func (g *Gate) accept(conn net.Conn) {
	most := g.config.Accounts.Policy().MaxPerAddress
	release, ok := g.quota.Take(conn.RemoteAddr(), streamsEach*most)
	if !ok {
		reason := fmt.Sprintf("this server allows %s from one address, and yours has that many",
			words.Count(most, "player"))
		g.logRefusal("", conn.RemoteAddr(), reason)
		g.bouncer.Refuse(&g.running, conn, reason)
		return
	}
	entered := g.guests.enter(conn)
	if !entered {
		release()
		_ = conn.Close()
		return
	}
	g.running.Go(func() {
		defer release()
		g.greet(conn, release)
	})
}
