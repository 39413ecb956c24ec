package server_test

import (
	"context"
	"encoding/json"
	"errors"
	"net"
	"net/http"
	"net/netip"
	"strings"
	"testing"

	"github.com/coder/websocket"

	"terrace.example/terrace/client"
	"terrace.example/terrace/internal/view/page"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/runtime"
	"terrace.example/terrace/server"
	"terrace.example/terrace/terrain"
)

var (
	browsers   = &http.Client{Transport: &http.Transport{DisableKeepAlives: true}}
	localProxy = server.Web{Proxies: []netip.Prefix{netip.MustParsePrefix("127.0.0.1/32")}}
)

// onLoopback returns a rig with real sockets and a real clock, so its tests must wait only for answers.
func onLoopback(t *testing.T, config server.Config) *rig {
	config.World, config.Recipe.Generator = t.TempDir(), "flat"
	config.Runtime = runtime.New(runtime.Config{})
	started, err := server.Start(config)
	r := &rig{T: t, Server: started, config: config}
	r.check(err)
	t.Cleanup(func() {
		for _, c := range r.clients {
			c.Close()
		}
		r.check(errors.Join(r.Close(), config.Runtime.Close()))
	})
	return r
}

func (r *rig) openWeb(w server.Web) {
	_, err := r.OpenWeb(w)
	r.check(err)
}

// reach joins the server's own port, unless the configuration dials some other way.
func (r *rig) reach(config client.Config) (*client.Client, error) {
	config.Runtime, config.Address, config.NoUDP = r.config.Runtime, r.Addr().String(), true
	config.Key, config.View = keyOf(config.Name), terrain.View{Metres: 32, Detail: 8}
	c, err := client.Join(r.Context(), config)
	// A machine that is slow just now turns watchers away, and there is no clock here to hold still.
	for err != nil && strings.Contains(err.Error(), "too busy") {
		c, err = client.Join(r.Context(), config)
	}
	if err == nil {
		r.clients = append(r.clients, c)
	}
	return c, err
}

// browse joins by WebSockets, whose requests say that they were forwarded for an address.
func (r *rig) browse(config client.Config, forwardedFor string) (*client.Client, error) {
	config.Dial = func(ctx context.Context, _, _ string) (net.Conn, error) {
		socket, _, err := websocket.Dial(ctx, r.Openings().Link+"play", &websocket.DialOptions{
			HTTPClient: browsers, HTTPHeader: http.Header{"X-Forwarded-For": {forwardedFor}},
		})
		if err != nil {
			return nil, err
		}
		return websocket.NetConn(context.Background(), socket, websocket.MessageBinary), nil
	}
	return r.reach(config)
}

func (r *rig) browser(name, forwardedFor string) *client.Client {
	r.Helper()
	c, err := r.browse(client.Config{Name: name}, forwardedFor)
	r.check(err)
	return c
}

func (r *rig) about() (about page.About) {
	response, err := browsers.Get(r.Openings().Link + "about.json")
	r.check(err)
	r.check(errors.Join(json.NewDecoder(response.Body).Decode(&about), response.Body.Close()))
	return about
}

func TestBrowserOnLoopbackPlaysWithNoPrivilegeOrExemptionWhateverItClaims(t *testing.T) {
	r := onLoopback(t, server.Config{MaxPerAddress: 1})
	r.openWeb(server.Web{})
	ada := r.browser("ada", "192.0.2.1")
	r.check(wait(func(done func(error)) { ada.Steer(protocol.Toward(1, 0, 0), done) }))
	r.refused(say(ada, "/stop"), "privilege")
	_, err := r.browse(client.Config{Name: "b"}, "192.0.2.2")
	r.refused(err, "1 player from one address")
	_, err = r.reach(client.Config{Name: "local"})
	r.check(err)

	r.check(r.Close())
	<-ada.Done()
	r.refused(ada.Err(), "stopping")
}

func TestBrowsersBehindANamedProxyAreLimitedAndBannedByTheirOwnAddresses(t *testing.T) {
	r := onLoopback(t, server.Config{MaxPerAddress: 1})
	r.openWeb(localProxy)
	vandal := r.browser("vandal", "192.0.2.1")
	_, err := r.browse(client.Config{Name: "twin"}, "192.0.2.1")
	r.refused(err, "1 player from one address")
	r.browser("ada", "192.0.2.2")

	r.run("banip vandal")
	<-vandal.Done()
	r.refused(vandal.Err(), "banned")
	r.browser("innocent", "192.0.2.3")
}

func TestBanOnAnAddressKeepsItsBrowsersFromPlayingAndFromWatching(t *testing.T) {
	r := onLoopback(t, server.Config{})
	r.openWeb(localProxy)
	r.browser("vandal", "2001:db8::1")
	r.run("banip vandal")
	for _, config := range []client.Config{{Name: "alias"}, spectator} {
		_, err := r.browse(config, "192.0.2.9, 2001:db8::2")
		r.refused(err, "your address is banned")
	}
}

func TestWorldIsWatchableOnceItsPageIsServedUnlessItHasAnAllowList(t *testing.T) {
	var config server.Config
	r := onLoopback(t, reloading(&config))
	_, err := r.reach(spectator)
	r.refused(err, "does not let anyone watch")
	r.openWeb(server.Web{})
	for _, c := range []struct{ allowList, always, want bool }{
		{false, false, true}, {true, false, false}, {true, true, true},
	} {
		config.AllowList, config.AlwaysWatchable = c.allowList, c.always
		r.run("reload")
		_, err := r.browse(spectator, "")
		if (err == nil) != c.want || r.about().Watchable != c.want {
			t.Errorf("with %+v, watching gave %v, and the page is told %+v", c, err, r.about())
		}
	}
}

func TestPageIsServedOnceAndOnlyWhileTheServerRuns(t *testing.T) {
	r := onLoopback(t, server.Config{})
	_, err := r.OpenWeb(server.Web{Address: r.Addr().String()})
	r.refused(err, "is in use")
	_, err = r.reach(spectator)
	r.refused(err, "does not let anyone watch")
	r.openWeb(server.Web{Title: "first"})
	r.openWeb(server.Web{Title: "second"})
	if title := r.about().Title; title != "first" {
		t.Errorf("the link leads to the %s", title)
	}
	r.check(r.Close())
	_, err = r.OpenWeb(server.Web{})
	r.refused(err, "stopping")
}
