// Package cluster joins servers through NATS: who hosts which world, who is where, chat, bans, and the
// questions of a journey. It knows nothing of the game, and keeps nothing that must last.
//
//	node, err := network.Connect(url, logger)
//	node.Join(world, handlers)
//	defer node.Close()
//
// Messages are JSON, under subjects that start with "terrace.1.".
package cluster

import (
	"encoding/json"
	"errors"
	"log/slog"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"
)

const (
	prefix          = "terrace.1."
	subjectHello    = prefix + "hello" // asks every node for its presence and its bans
	subjectPresence = prefix + "presence"
	subjectChat     = prefix + "chat"
	subjectAccount  = prefix + "account"
	subjectBans     = prefix + "bans"
	subjectWorld    = prefix + "world." // and a world's name, in hex

	// maxPending bounds each subject's messages that wait for their handler.
	maxPending, maxPendingBytes = 4096, 16 << 20
	retryEvery                  = 500 * time.Millisecond
)

// Line is a line of chat.
type Line struct {
	World string `json:"world"`
	From  string `json:"from"`
	Text  string `json:"text"`
}

// Handlers is what a node does for the others. Each is called from one goroutine, and may block.
type Handlers struct {
	// Players names those who are here.
	Players func() []string
	Chat    func(Line)
	// Account tells of one that has changed in a store that this node may share.
	Account func(name string)
	// Ban returns an error if it is to be told again.
	Ban    func(Ban) error
	Answer func(Question) error
}

// Node is one server's connection.
type Node struct {
	conn     *nats.Conn
	log      *slog.Logger
	self     World
	handlers Handlers
	joined   atomic.Bool
	away     atomic.Bool
	stop     chan struct{}
	// running is shared by handlers, and held to close.
	running sync.RWMutex
	closed  bool
	beating sync.WaitGroup

	mu      sync.Mutex
	worlds  map[string]heard
	bans    map[string]Ban
	clashed bool // another world has this name
}

// Connect starts to connect, and goes on trying whenever the connection is lost. It fails only for a bad URL.
func Connect(address string, log *slog.Logger) (n *Node, err error) {
	n = &Node{log: log, stop: make(chan struct{}), worlds: map[string]heard{}, bans: map[string]Ban{}}
	bad := errors.New("the NATS address is not a URL of the form nats://USER:PASSWORD@HOST:PORT; in a password, write / ? # @ % , as %2F %3F %23 %40 %25 %2C")
	for one := range strings.SplitSeq(address, ",") {
		if !strings.Contains(one, "://") {
			one = "nats://" + strings.TrimSpace(one)
		}
		// The parser's own words may quote the password, and so may a host that is really a part of it.
		if u, err := url.Parse(strings.TrimSpace(one)); err != nil || u.Host == "" || strings.Trim(u.Path, "/")+u.RawQuery+u.Fragment != "" {
			return nil, bad
		}
	}
	back := func(*nats.Conn) {
		n.away.Store(false)
		log.Info("connected to NATS", "event", "nats_connected")
		if n.joined.Load() {
			n.greet()
		}
	}
	n.conn, err = nats.Connect(address, nats.Name("terrace"), nats.NoEcho(), nats.NoCallbacksAfterClientClose(),
		nats.RetryOnFailedConnect(true), nats.MaxReconnects(-1), nats.ReconnectWait(retryEvery), nats.IgnoreAuthErrorAbort(),
		nats.ReconnectBufSize(-1), nats.PingInterval(2*time.Second), nats.FlusherTimeout(time.Second),
		nats.ConnectHandler(back), nats.ReconnectHandler(back), nats.DisconnectErrHandler(n.lost), nats.ReconnectErrHandler(n.lost),
		nats.ErrorHandler(func(c *nats.Conn, _ *nats.Subscription, err error) { n.lost(c, err) }))
	if err != nil {
		return nil, bad
	}
	return n, nil
}

func (n *Node) lost(_ *nats.Conn, err error) {
	if err != nil && !n.away.Swap(true) {
		n.log.Warn("NATS cannot be used, so this world is alone until it is back", "event", "nats_lost", "error", err.Error())
	}
}

// Join lists a world in the directory, and starts to hear the others.
func (n *Node) Join(self World, handlers Handlers) {
	n.self, n.handlers = self, handlers
	listen(n, subjectHello, func(struct{}, *nats.Msg) { n.present() })
	listen(n, subjectPresence, func(w World, _ *nats.Msg) { n.note(w) })
	listen(n, subjectChat, func(line Line, _ *nats.Msg) { handlers.Chat(line) })
	listen(n, subjectAccount, func(name string, _ *nats.Msg) { handlers.Account(name) })
	listen(n, subjectBans, func(bans []Ban, _ *nats.Msg) { n.adopt(bans) })
	listen(n, subjectOf(self.Name), n.answer)
	n.joined.Store(true)
	n.greet()
	n.beating.Go(n.beat)
}

func listen[M any](n *Node, subject string, handle func(M, *nats.Msg)) {
	subscription, err := n.conn.Subscribe(subject, func(raw *nats.Msg) {
		n.running.RLock()
		defer n.running.RUnlock()
		var message M
		if !n.closed && json.Unmarshal(raw.Data, &message) == nil {
			handle(message, raw)
		}
	})
	if err == nil {
		err = subscription.SetPendingLimits(maxPending, maxPendingBytes)
	}
	n.lost(nil, err)
}

// publish drops what cannot be sent. Whatever matters is said again.
func publish[M any](n *Node, subject string, message M) {
	if data, err := json.Marshal(message); err == nil {
		_ = n.conn.Publish(subject, data)
	}
}

func (n *Node) greet() {
	publish(n, subjectHello, struct{}{})
	n.present()
}

// Say passes on a line of chat. It may block for a second.
func (n *Node) Say(from, text string) { publish(n, subjectChat, Line{n.self.Name, from, text}) }

// AccountChanged has the others read an account again.
func (n *Node) AccountChanged(name string) { publish(n, subjectAccount, name) }

// Close takes the world out of the directory, and returns when no handler is running.
func (n *Node) Close() {
	close(n.stop)
	n.beating.Wait()
	if n.joined.Load() {
		publish(n, subjectPresence, World{Name: n.self.Name, Addresses: n.self.Addresses, Gone: true})
	}
	n.conn.Close()
	n.running.Lock()
	defer n.running.Unlock()
	n.closed = true
}
