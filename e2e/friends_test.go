package e2e

import (
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"terrace.example/terrace/internal/bots/bot"
	"terrace.example/terrace/internal/net/lan"
	"terrace.example/terrace/internal/testkit/netlab"
)

// on starts terraced on a machine of a lab, with files of its own.
func on(t *testing.T, m *netlab.Machine, args ...string) *process {
	t.Helper()
	home := "XDG_DATA_HOME=" + filepath.Join(bin, t.Name(), m.IP)
	line := m.Command("env", append([]string{home, filepath.Join(bin, "terraced")}, args...)...)
	return start(t, line[0], line[1:]...)
}

func joinFrom(t *testing.T, m *netlab.Machine, address, name string) *process {
	t.Helper()
	p := on(t, m, "bot", address, "--name", name, "--stdio")
	p.until(func(o *bot.Observation) bool { return o.Self.OnGround && o.PendingCells == 0 })
	return p
}

func TestGameOnTheLANIsDiscoveredOnlyIfAnnounced(t *testing.T) {
	t.Parallel()
	lab := netlab.New(t)
	wifi := lab.Switch("192.168.7")
	host, quiet, guest := lab.Machine(wifi), lab.Machine(wifi), lab.Machine(wifi)
	dir := t.TempDir()
	srv := on(t, host, "serve", "--world", dir, "--generator", "flat", "--lan", "--name", "Zoë's island")
	srv.line()
	on(t, quiet, "serve", "--world", t.TempDir()).line()
	for _, address := range []string{host.IP, "[" + host.IP6 + "]:7878"} {
		joinFrom(t, guest, address, "a").kill()
	}
	a := joinFrom(t, guest, "terrace://"+host.IP+"/", "a")
	games := parse[struct{ Games []lan.Game }](t, on(t, guest, "discover", "--json").finish()).Games
	if len(games) != 1 || games[0].Name != "Zoë's island" || games[0].Players != 1 ||
		games[0].PingMS < 0 || games[0].Address != host.IP+":7878" {
		t.Errorf("it heard %+v", games)
	}

	// Another world at the same address is not taken for this one.
	srv.kill()
	on(t, host, "serve", "--world", t.TempDir(), "--generator", "flat").line()
	a.fails("has changed")
	on(t, guest, "bot", host.IP, "--stdio").fails("--accept-changed-key")
	accepting := on(t, guest, "bot", host.IP, "--name", "b", "--stdio", "--accept-changed-key")
	accepting.line()
	joinFrom(t, guest, host.IP, "c")
}

func TestInviteWorksAcrossRouters(t *testing.T) {
	for name, c := range map[string]struct {
		host, guest netlab.NAT
		path        string
	}{
		"ports kept":   {netlab.KeepsPorts, netlab.KeepsPorts, "direct UDP"},
		"no firewalls": {netlab.Careless, netlab.Careless, "direct UDP"},
		"random ports": {netlab.RandomPorts, netlab.RandomPorts, "relayed UDP"},
		"UDP blocked":  {netlab.KeepsPorts, netlab.BlocksUDP, "relayed TLS"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			lab := netlab.New(t)
			near, far := lab.Switch("198.51.100"), lab.Switch("203.0.113")
			lab.Router(near, far)
			public := lab.Machine(near)
			ours, _ := lab.Home(near, c.host)
			theirs, _ := lab.Home(far, c.guest)
			relay := on(t, public, "relay")
			relay.line()
			host := lab.Machine(ours)
			srv := on(t, host, "serve", "--world", t.TempDir(), "--generator", "flat", "--relay", public.IP)
			srv.line()
			invite, _ := strings.CutPrefix(srv.line(), "INVITE:")
			guest := joinFrom(t, lab.Machine(theirs), invite, "a")
			for i := range 2 {
				guest.until(func(o *bot.Observation) bool { return o.Path == c.path && !o.Rejoining })
				srv.awaitLog(`path="` + c.path)
				guest.awaitLog(`path="` + c.path)
				move := guest.do(`"cmd":"move","dir":[0,0]`)
				dig := guest.do(fmt.Sprintf(`"cmd":"dig","at":[2,-1,%d]`, i))
				if move.Type != "done" || dig.Type != "done" {
					t.Fatalf("got %+v and %+v", move, dig)
				}
				if i == 0 { // the host registers again, and the guest comes back
					relay.kill()
					on(t, public, "relay").line()
					guest.awaitLog("event=rejoined")
					guest.until(func(o *bot.Observation) bool { return !o.Rejoining && o.Self.OnGround })
				}
			}
		})
	}
}

// meet returns the peer that hosts, once every one has said who does.
func meet(t *testing.T, peers map[string]*process) (host string) {
	t.Helper()
	said := map[string]string{}
	for name, p := range peers {
		p.line()
		said[name] = p.line()
		if strings.HasPrefix(said[name], "hosting:") {
			host += name
		}
	}
	for name, line := range said {
		if line != "joined: "+host && (name != host || line != "hosting: "+host) {
			t.Fatalf("they said %q", said)
		}
	}
	return host
}

func (p *process) awaitAnswer(command, want string) {
	p.t.Helper()
	for p.ask(command) != want {
		time.Sleep(20 * time.Millisecond) // this only keeps the asking from being a busy loop
	}
}

func TestPartyOfFourInALine(t *testing.T) {
	t.Parallel()
	lab := netlab.New(t)
	// Nobody routes, so each reaches only its neighbours.
	links := []*netlab.Switch{lab.Switch("10.0.1"), lab.Switch("10.0.2"), lab.Switch("10.0.3")}
	machines := map[string]*netlab.Machine{
		"a": lab.Machine(links[0]),
		"b": lab.Machine(links[0], links[1]),
		"c": lab.Machine(links[1], links[2]),
		"d": lab.Machine(links[2]),
	}
	gather := func(names ...string) map[string]*process {
		peers := map[string]*process{}
		for _, name := range names {
			peers[name] = on(t, machines[name], "party", "Friday night", "--name", name, "--generator", "flat",
				"--expect", strconv.Itoa(len(names)))
		}
		return peers
	}
	peers := gather("a", "b", "c", "d")
	host := meet(t, peers)
	if host != "b" && host != "c" {
		t.Errorf("%s hosts, from an end of the line", host)
	}
	peers[host].awaitAnswer("list", "ok a b c d")
	peers[host].expect("setblock 1 2 3 lamp", "ok")
	peers[host].expect("stop", "ok")
	peers[host].finish()
	for name, p := range peers {
		if name != host {
			p.fails("the host, " + host + ", has left the party")
		}
	}

	// The peer that holds the world hosts again, even from an end of the line. The fourth comes late.
	peers = gather(map[string][]string{"b": {"b", "c", "d"}, "c": {"a", "b", "c"}}[host]...)
	if again := meet(t, peers); again != host {
		t.Errorf("%s hosts, and %s holds the world", again, host)
	}
	late := map[string]string{"b": "a", "c": "d"}[host]
	if p := gather(late)[late]; p.line() == "" || p.line() != "joined: "+host {
		t.Errorf("a latecomer logged:\n%s", p.logged())
	}
	peers[host].awaitAnswer("list", "ok a b c d")
	peers[host].expect("getblock 1 2 3", "ok lamp")
}

func TestPartyMeetsByAddressAndThroughARelay(t *testing.T) {
	t.Parallel()
	lab := netlab.New(t)
	internet := lab.Switch("198.51.100")
	public := lab.Machine(internet)
	on(t, public, "relay").line()
	peers := map[string]*process{}
	peer := func(name string, m *netlab.Machine, way ...string) {
		args := []string{"party", "p", "--name", name, "--generator", "flat", "--expect", "3"}
		peers[name] = on(t, m, append(args, way...)...)
	}
	ours, _ := lab.Home(internet, netlab.RandomPorts)
	theirs, _ := lab.Home(internet, netlab.RandomPorts)
	b := lab.Machine(theirs)
	peer("a", lab.Machine(ours), "--relay", public.IP)
	peer("b", b, "--relay", public.IP)
	peer("c", lab.Machine(theirs), "--peer", b.IP)
	host := meet(t, peers)
	peers[host].awaitAnswer("list", "ok a b c")
	peers[host].kill()
	for name, p := range peers {
		if name != host {
			p.fails(host)
		}
	}
}
