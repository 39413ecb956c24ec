// Package cluster joins servers through NATS: who hosts which world, who is where, chat, bans, and the
// questions of a journey. It knows nothing of the game, and keeps nothing that must last.
//
//	node, err := cluster.Connect(url, logger)
//	node.Join(world, handlers)
//	defer node.Close()
//
// Messages are JSON, under subjects that start with "terrace.1.". NATS delivers each at most once, so whatever
// matters is said or asked again.
package cluster

import (
	"context"
	"crypto/rand"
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
	subjectHello    = prefix + "hello" // asks every node for its presence
	subjectPresence = prefix + "presence"
	subjectChat     = prefix + "chat"
	subjectAccount  = prefix + "account"
	subjectBans     = prefix + "bans"

	// Each node also has a subject of its own for each of these.
	topicPresence, topicBans, topicQuestions = "presence", "bans", "questions"

	// maxPending bounds each subject's messages that wait for their handler.
	maxPending, maxPendingBytes = 4096, 16 << 20
	retryEvery                  = 500 * time.Millisecond
)

func subjectOf(node, topic string) string { return prefix + "node." + node + "." + topic }

// Line is a line of chat.
type Line struct {
	World string `json:"world"`
	From  string `json:"from"`
	Text  string `json:"text"`
	// Prefix is that of the speaker's rank.
	Prefix string `json:"prefix,omitempty"`
}

// Handlers is what a node does for the others. Any goroutine may call them, and they may block.
type Handlers struct {
	// Players names those who are here.
	Players func() []string
	Chat    func(Line)
	// Account is told of an account that has changed, in a store that this node may share.
	Account func(name string)
	// Bans returns the latest MaxBans in the store.
	Bans func() ([]Ban, error)
	// Ban applies a ban, unless the store has the same or a later word on that name.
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
	bans     atomic.Uint64 // the digest in its presence
	stop     context.CancelFunc
	// Each handler holds running for reading, so that Close can wait for them all.
	running sync.RWMutex
	closed  bool
	loops   sync.WaitGroup

	mu     sync.Mutex
	worlds map[string]heard // by node
}

// errBadURL stands for the parser's own errors, which may quote the password.
var errBadURL = errors.New("the NATS address is not a URL of the form nats://USER:PASSWORD@HOST:PORT; " +
	"in a password, write / ? # @ % , as %2F %3F %23 %40 %25 %2C")

// plainURL reports whether an address ends with its host. If more follows, the host is probably a part
// of a password, and must not be shown.
func plainURL(address string) bool {
	address = strings.TrimSpace(address)
	if !strings.Contains(address, "://") {
		address = "nats://" + address
	}
	u, err := url.Parse(address)
	return err == nil && u.Host != "" && strings.Trim(u.Path, "/")+u.RawQuery+u.Fragment == ""
}

// Connect starts to connect, and goes on trying whenever the connection is lost. It fails only for a bad URL.
func Connect(address string, log *slog.Logger) (n *Node, err error) {
	n = &Node{log: log, stop: func() {}, worlds: map[string]heard{}}
	for one := range strings.SplitSeq(address, ",") {
		if !plainURL(one) {
			return nil, errBadURL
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
		nats.RetryOnFailedConnect(true), nats.MaxReconnects(-1), nats.ReconnectWait(retryEvery),
		nats.IgnoreAuthErrorAbort(),
		nats.ReconnectBufSize(-1), nats.PingInterval(2*time.Second), nats.FlusherTimeout(time.Second),
		nats.ConnectHandler(back), nats.ReconnectHandler(back),
		nats.DisconnectErrHandler(n.lost), nats.ReconnectErrHandler(n.lost),
		nats.ErrorHandler(func(c *nats.Conn, _ *nats.Subscription, err error) { n.lost(c, err) }))
	if err != nil {
		return nil, errBadURL
	}
	return n, nil
}

func (n *Node) lost(_ *nats.Conn, err error) {
	if err == nil {
		return
	}
	wasAway := n.away.Swap(true)
	if !wasAway {
		n.log.Warn("NATS cannot be used, so this world is alone until it is back",
			"event", "nats_lost", "error", err.Error())
	}
}

// Join lists a world in the directory, and starts to hear the others.
func (n *Node) Join(self World, handlers Handlers) {
	self.Node = rand.Text()
	n.self, n.handlers = self, handlers
	note := func(w World, _ *nats.Msg) { n.note(w) }
	listen(n, subjectHello, func(_ struct{}, raw *nats.Msg) { publish(n, raw.Reply, n.here()) })
	listen(n, subjectPresence, note)
	listen(n, subjectChat, func(line Line, _ *nats.Msg) { handlers.Chat(line) })
	listen(n, subjectAccount, func(name string, _ *nats.Msg) { handlers.Account(name) })
	listen(n, subjectBans, func(bans []Ban, _ *nats.Msg) { _ = n.adopt(bans, nil) }) // comparing mends a failure
	listen(n, subjectOf(self.Node, topicPresence), note)
	listen(n, subjectOf(self.Node, topicQuestions), n.answer)
	listen(n, subjectOf(self.Node, topicBans), func(_ struct{}, raw *nats.Msg) {
		if bans, err := handlers.Bans(); err == nil {
			publish(n, raw.Reply, bans)
		}
	})
	n.joined.Store(true)
	n.greet()
	ctx, stop := context.WithCancel(context.Background())
	n.stop = stop
	n.loops.Go(func() { n.announce(ctx) })
	n.loops.Go(func() { n.keepComparingBans(ctx) })
}

func listen[M any](n *Node, subject string, handle func(M, *nats.Msg)) {
	subscription, err := n.conn.Subscribe(subject, func(raw *nats.Msg) {
		n.running.RLock()
		defer n.running.RUnlock()
		var message M
		if err := json.Unmarshal(raw.Data, &message); err == nil && !n.closed {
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

// greet tells the others of this world, and has each of them tell this one alone of theirs.
func (n *Node) greet() {
	publish(n, subjectPresence, n.here())
	_ = n.conn.PublishRequest(subjectHello, subjectOf(n.self.Node, topicPresence), []byte("{}"))
}

// Say passes on a line of chat. It may block for a second.
func (n *Node) Say(line Line) {
	line.World = n.self.Name
	publish(n, subjectChat, line)
}

// AccountChanged has the others read an account again.
func (n *Node) AccountChanged(name string) { publish(n, subjectAccount, name) }

// Close takes the world out of the directory, and returns when no handler is running.
func (n *Node) Close() {
	n.stop()
	n.loops.Wait()
	if n.joined.Load() {
		gone := n.self
		gone.Gone = true
		publish(n, subjectPresence, gone)
	}
	n.conn.Close()
	n.running.Lock()
	defer n.running.Unlock()
	n.closed = true
}
