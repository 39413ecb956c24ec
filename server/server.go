package server

import (
	"cmp"
	"context"
	"crypto/ed25519"
	"errors"
	"io"
	"net"
	"net/netip"
	"sync"
	"time"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/net/transport"
	"terrace.example/terrace/internal/net/web"
	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/server/internal/backup"
	"terrace.example/terrace/server/internal/console"
	"terrace.example/terrace/server/internal/gate"
	"terrace.example/terrace/server/internal/host"
	"terrace.example/terrace/server/internal/travel"
	"terrace.example/terrace/terrain"
)

// Server is a running world.
type Server struct {
	config   Config
	identity transport.Identity

	sockets *gate.Sockets
	store   store.Store
	network *travel.Network
	host    *host.Host
	console *console.Console
	gate    *gate.Gate

	accounts *gate.Accounts
	backups  *backup.Maker
	chores   chores
	commands console.LiveTable
	// reloading holds a token while the settings and the mods are read again.
	reloading chan struct{}

	stopping context.Context
	stop     context.CancelFunc
	running  sync.WaitGroup
	closing  func() error
}

// Addr returns the address that the server listens on.
func (s *Server) Addr() net.Addr { return s.sockets.Addr() }

// Key returns the key that the server proves to its players.
func (s *Server) Key() ed25519.PublicKey { return s.identity.Key }

// Recipe returns what the world was made from.
func (s *Server) Recipe() terrain.Recipe { return s.store.Info().Recipe }

// Mode returns the kind of game.
func (s *Server) Mode() game.Mode { return s.config.Mode }

// Execute runs a console command and returns its result. An edit is on disk when it returns nil.
func (s *Server) Execute(line string) (string, error) { return s.console.Execute(line) }

// Console runs each line of in as a command, and writes one line for each to out, in order: "ok"
// and the result, or "error" and the reason. It returns when in has ended or the server has stopped,
// and every line that was read is answered. A goroutine stays until its read of in returns.
func (s *Server) Console(in io.Reader, out io.Writer) error { return s.console.Serve(in, out, false) }

// RemoteConsole is [Server.Console] for someone who cannot see the log. An "ok" may go on with "but" and a
// remark, such as that a name has never played.
func (s *Server) RemoteConsole(in io.Reader, out io.Writer) error {
	return s.console.Serve(in, out, true)
}

// Serve accepts players from one more listener, and closes it with the server. It does not block.
func (s *Server) Serve(listener net.Listener) { s.gate.Serve(listener) }

// OpenLAN announces the world on the local network under a name, by mDNS, and returns the port. A
// server that listens only on loopback starts to listen on every address too.
func (s *Server) OpenLAN(name string) (port int, err error) { return s.gate.OpenLAN(name) }

// OpenRelay registers the world with a relay, in the place of any other, and returns an invite that
// works as a client's address. It waits for the first attempt, but fails only for a bad address: the
// server keeps trying, and [Server.Openings] says how that goes.
func (s *Server) OpenRelay(ctx context.Context, address string) (invite string, err error) {
	return s.gate.OpenRelay(ctx, address)
}

// Web says how to serve the game to browsers.
type Web struct {
	// Address is the host and port to listen on, for plain HTTP. The default is a free port on loopback.
	Address string
	// URL, if set, is where players find the page, such as https://example.org/terrace/ behind a proxy.
	URL string
	// Proxies is those whose X-Forwarded-For is believed.
	Proxies []netip.Prefix
	// Title is what the page calls the world.
	Title string
}

// OpenWeb serves the game to browsers, whose players get in as any others do, and returns the link to send them. A
// second call returns the same link. Unless "make page" was run before the program was built, the page only says so.
func (s *Server) OpenWeb(w Web) (link string, err error) {
	address := cmp.Or(w.Address, freeOnLoopback)
	return s.gate.OpenWeb(web.Config{Address: address, URL: w.URL, Proxies: w.Proxies, Title: w.Title})
}

// Openings is how others can find a server.
type Openings struct {
	// Port is the one that is announced on the local network, or zero.
	Port int
	// Invite is empty without a relay. RelayErr is why it does not work just now, or nil.
	Invite   string
	RelayErr error
	// Link is the address of the page for browsers, or empty.
	Link string
}

// Openings returns what [Server.OpenLAN], [Server.OpenRelay] and [Server.OpenWeb] have done. It never blocks for long.
func (s *Server) Openings() Openings { return Openings(s.gate.Openings()) }

// Stopped is closed when the server wants to be closed: after the stop command, a task's panic,
// another node taking the world over, or the database losing what was saved.
func (s *Server) Stopped() <-chan struct{} { return s.stopping.Done() }

// Close tells the players, saves, and returns when everything has ended.
func (s *Server) Close() error { return s.closing() }

// storePatience is how long a server that is stopping waits for a database. Every confirmed edit is there already.
const storePatience = 1400 * time.Millisecond

func (s *Server) close() error {
	giveUp := time.AfterFunc(storePatience, s.store.Abandon)
	defer giveUp.Stop()
	s.stop()
	s.host.Halt()
	s.gate.Close()
	s.network.Close()
	s.console.Wait()
	s.running.Wait()
	s.chores.end()
	err := s.host.Close()
	return errors.Join(err, s.store.Close())
}
