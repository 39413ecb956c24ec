package cli

import (
	"cmp"
	"crypto/ed25519"
	"errors"
	"log/slog"
	"net"
	"os/user"
	"path/filepath"
	"strings"
	"time"

	"github.com/adrg/xdg"

	"terrace.example/terrace/client"
	"terrace.example/terrace/internal/net/identity"
	"terrace.example/terrace/internal/text/files"
	"terrace.example/terrace/internal/text/names"
	"terrace.example/terrace/runtime"
	"terrace.example/terrace/terrain"
)

// DataPath returns a place among the user's own Terrace files.
func DataPath(names ...string) string {
	return filepath.Join(append([]string{xdg.DataHome, "terrace"}, names...)...)
}

// Link is the flags of every command that joins a server.
type Link struct {
	Detail int `default:"12" placeholder:"N" help:"Cells across a level: 8, 12, 16, 20 or 24; ${detail=12} by default."`

	Lag   time.Duration `placeholder:"DURATION" help:"Delay every message by this much, each way."`
	Loss  float64       `placeholder:"FRACTION" help:"Drop this fraction of input and snapshots, each way."`
	NoUDP bool          `name:"no-udp" help:"Send everything over TLS."`
}

// Config returns the configuration of a nameless client that sees a number of metres.
func (l Link) Config(rt *runtime.Runtime, log *slog.Logger, address string, view int) (client.Config, error) {
	config := client.Config{
		Runtime: rt, Logger: log, Address: address,
		View: terrain.View{Metres: view, Detail: l.Detail}, Lag: l.Lag, Loss: l.Loss, NoUDP: l.NoUDP,
	}
	return config, config.View.Check()
}

// Player is the flags of a command that joins as one lasting player.
type Player struct {
	Name     string `placeholder:"NAME" help:"The player's name. The default is your login name."`
	Identity string `placeholder:"FILE" help:"The key that owns the name. It is created if it is missing."`

	Rejoin time.Duration `default:"30s" placeholder:"DURATION" help:"How long to try to rejoin: 30s by default."`

	AcceptChangedKey bool `help:"Trust the server even if its key is not the one that it had before."`
	Link
}

// Config returns the configuration of the player's client.
func (p Player) Config(rt *runtime.Runtime, log *slog.Logger, address string, view int) (client.Config, error) {
	config, err := p.Link.Config(rt, log, address, view)
	config.Name = cmp.Or(p.Name, loginName())
	config.Trust = p.pin
	config.Rejoin = p.Rejoin
	if err == nil {
		config.Key, err = identity.Load(cmp.Or(files.Expand(p.Identity), DataPath("identity.key")))
	}
	return config, err
}

func loginName() string {
	if u, err := user.Current(); err == nil {
		if name, err := names.Check(u.Username[strings.LastIndex(u.Username, `\`)+1:]); err == nil {
			return name
		}
	}
	return "player"
}

// pin holds a server to its first key. Loopback is exempt: nobody can intercept it, and different
// worlds often use the same port there.
func (p Player) pin(address string, remote net.Addr, key ed25519.PublicKey) error {
	if tcp, ok := remote.(*net.TCPAddr); ok && tcp.IP.IsLoopback() {
		return nil
	}
	err := identity.Pin(DataPath("servers"), address, key)
	if changed := new(identity.ChangedError); p.AcceptChangedKey && errors.As(err, &changed) {
		return changed.Accept()
	}
	return err
}
