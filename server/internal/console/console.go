package console

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"strings"
	"sync"

	"terrace.example/terrace/internal/net/cluster"
	"terrace.example/terrace/internal/ops/lograte"
	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/internal/text/files"
	"terrace.example/terrace/internal/world/mods"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/runtime"
	"terrace.example/terrace/server/internal/host"
)

const (
	// maxUnanswered bounds those of one script that have run and wait for the disk. So it is the most
	// edits of that script that can share a commit.
	maxUnanswered = 4096
	// maxLine is far more bytes than any command needs.
	maxLine = 4096
)

// Server is what commands need of the server as a whole.
type Server interface {
	StatusJSON() ([]byte, error)
	BackUp(dir string) error
	// Reload reads the settings again, and perhaps the mods, and says what came of that.
	Reload(withMods bool) (string, error)
	// Stop begins to stop the server, and does not wait.
	Stop()
}

// Accounts is what commands need of the gate's.
type Accounts interface {
	Privileges(store.Account) protocol.Privileges
	// ModPrivileges returns those that an account has been granted, and those of its rank.
	ModPrivileges(store.Account) mods.PrivilegeList
	// Ranks is by the account of each one's name.
	Ranks() map[string]protocol.Rank
	// Change saves a change to an account, and holds its player to it. It may call change more than once.
	Change(name string, change func(*store.Account) error) error
}

// Network is what commands need of the network of worlds.
type Network interface {
	Connected() bool
	Worlds() []cluster.World
	// Send takes a player to another world, and calls leaving just before their connection ends.
	Send(name, world string, leaving func(*host.Session)) error
}

// Config is what commands act on.
type Config struct {
	Table   *LiveTable
	Runtime *runtime.Runtime
	Host    *host.Host
	// Store is for reading accounts and history. Edits go through Host.
	Store    store.Store
	Server   Server
	Accounts Accounts
	Network  Network
	// Dir is the world's folder.
	Dir string
	Log *slog.Logger
}

// Console runs commands. Any goroutine may use it.
type Console struct {
	config Config
	ctx    context.Context
	// bulk holds a token while a bulk edit is under way.
	bulk     chan struct{}
	running  sync.WaitGroup
	blockLog *lograte.Logger

	mu sync.Mutex
	// queues is, for each account that has a command running, those that wait behind it.
	queues map[string][]order
	// offered is how many of players' commands are running or waiting.
	offered int
	// lines is the clips that are on their way.
	lines map[*host.Session]*line
}

// order is a command that waits its turn. The next may start while its edits are being saved.
type order struct {
	line string
	by   *host.Session // nil for the operator's console
	// request is the player's.
	request protocol.RequestID
	// tool is set for what a client asks for in a message of its own. The line is then only for the log.
	tool *row
	// answer is called once, on any goroutine, and must not block.
	answer func(outcome)
}

// Start returns a console that runs commands until ctx ends.
func Start(ctx context.Context, config Config) *Console {
	c := &Console{
		config: config, ctx: ctx, bulk: make(chan struct{}, 1), queues: map[string][]order{},
		blockLog: lograte.New(config.Log), lines: map[*host.Session]*line{},
	}
	c.serveMods()
	return c
}

// obey runs a command, after the edits that its sender has given to a setter.
func (c *Console) obey(o order, setter *host.Setter) {
	if line := strings.TrimSpace(o.line); o.by == nil && (line == "" || strings.HasPrefix(line, "#")) {
		o.answer(outcome{})
		return
	}
	call := c.newCall(o, setter)
	result, err := call.dispatch()
	if !errors.Is(err, errLater) {
		call.done(result, err)
	}
}

// Offer queues a command that a player has typed in chat, and reports whether there was room. The player
// is sent the result, and the answer to their request.
func (c *Console) Offer(by *host.Session, request protocol.RequestID, line string) bool {
	answer := func(o outcome) { answerPlayer(by, request, o) }
	return c.enqueue(order{line: line, by: by, request: request, answer: answer})
}

// Execute runs a command for the operator, and returns its result. Each call is a sender of its own.
func (c *Console) Execute(line string) (string, error) {
	f := newFuture()
	c.obeyOperator(line, c.config.Host.NewSetter(), f)
	return f.await(c.ctx)
}

// Serve runs each line of in for the operator, and writes one line for each to out, in order. It reads
// ahead of the answers, so that a script's edits share commits. Each call is a sender of its own.
func (c *Console) Serve(in io.Reader, out io.Writer, withRemarks bool) error {
	pending := make(chan future, maxUnanswered)
	go func() {
		defer close(pending)
		setter := c.config.Host.NewSetter()
		for line, err := range files.Lines(in, maxLine) {
			f := newFuture()
			select {
			case pending <- f:
			case <-c.ctx.Done():
				return
			}
			if err != nil {
				f.set("", err)
			} else {
				c.obeyOperator(line, setter, f)
			}
		}
	}()
	return c.writeAnswers(pending, out, withRemarks)
}

// writeAnswers gathers the answers that are ready into one write, and flushes before it waits for more.
func (c *Console) writeAnswers(pending <-chan future, out io.Writer, withRemarks bool) error {
	w := bufio.NewWriter(out)
	for {
		if len(pending) == 0 {
			if err := w.Flush(); err != nil {
				return err
			}
		}
		f, ok := receive(c.ctx, pending)
		if !ok {
			return w.Flush()
		}
		if !f.ready() {
			if err := w.Flush(); err != nil {
				return err
			}
		}
		if _, err := fmt.Fprintln(w, f.outcome(c.ctx).line(withRemarks)); err != nil {
			return err
		}
	}
}
