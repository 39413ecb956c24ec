package e2e

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"terrace.example/terrace/internal/bots/bot"
	"terrace.example/terrace/internal/bots/swarm"
	"terrace.example/terrace/server"
)

func TestBotsPlayTogetherOverUDPAndTLS(t *testing.T) {
	srv, address := serve(t, t.TempDir(), "--generator", "flat")
	a, b := join(t, address, "a", "--view", "4096", "--detail", "8"), join(t, address, "b", "--no-udp")
	b.do(`"cmd":"move","dir":[1,0]`)
	seen := a.until(func(o *bot.Observation) bool {
		return len(o.Entities) == 1 && o.Entities[0].Pos[0] > 2 && o.Transport == "udp"
	})
	b.do(`"cmd":"move","dir":[0,0]`)
	if seen.Entities[0].Name != "b" || seen.Entities[0].Kind != "player" || seen.Self.Pos != [3]float64{0.5, 0, 0.5} {
		t.Errorf("a observes %+v", seen)
	}
	for members, want := range map[string]string{
		`"cmd":"place","at":[0,0,2],"block":"brick"`:  "",
		`"cmd":"dig","at":[-1,-1,0]`:                  "",
		`"cmd":"place","at":[0,1,0],"block":"brick"`:  "inside a player",
		`"cmd":"place","at":[0,0,-2],"block":"gold?"`: "unknown block",
		`"cmd":"dig","at":[50,-1,0]`:                  "out of reach",
		`"cmd":"dig","at":[1,2]`:                      "needs",
		`"cmd":"dig","where":1`:                       "unknown field",
		`"cmd":"peek","at":[0,900000,0]`:              "out of view",
		`"cmd":"mov"`:                                 `did you mean "move"`,
	} {
		if e := a.do(members); (e.Type == "done") != (want == "") || !strings.Contains(e.Reason, want) {
			t.Errorf("%s got %+v, want %q", members, e, want)
		}
	}
	a.send("nonsense")
	a.event(func(e bot.Event) bool { return strings.Contains(e.Reason, "JSON array") })
	b.awaitBlock("0,0,2", "brick")
	b.awaitBlock("-1,-1,0", "air")
	a.do(`"cmd":"chat","text":"hello"`)
	b.event(func(e bot.Event) bool { return e.Type == "chat" && e.From == "a" && e.Text == "hello" })
	srv.expect("fill 2000 0 0 2019 99 19 brick", "ok 40000")
	if far := a.awaitBlock("2010,50,10", "brick"); *far.LOD < 3 {
		t.Errorf("the tower is at level %d", *far.LOD)
	}
	otherKey := filepath.Join(t.TempDir(), "other.key")
	start(t, "terraced", "bot", address, "--name", "A", "--stdio", "--identity", otherKey).fails("another key")
	srv.send("status")
	status := parse[server.Status](t, strings.TrimPrefix(srv.line(), "ok "))
	if status.Players != 2 || len(status.Tiers) != 3 || status.CellsLoaded == 0 {
		t.Errorf("the status is %+v", status)
	}
	check(t, a.in.Close())
	a.finish()
	srv.expect("stop", "ok")
	srv.finish()
	b.fails("the server is stopping")
}

func TestPlayGoesOnWhenUDPIsBlocked(t *testing.T) {
	_, address := serve(t, t.TempDir(), "--generator", "flat")
	// A forwarder that passes TCP, and swallows datagrams.
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	defer func() { _ = listener.Close() }()
	if sink, err := net.ListenPacket("udp", listener.Addr().String()); err == nil {
		defer func() { _ = sink.Close() }()
	}
	go func() {
		for near, err := listener.Accept(); err == nil; near, err = listener.Accept() {
			far, _ := net.Dial("tcp", address)
			for _, ends := range [][2]net.Conn{{near, far}, {far, near}} {
				go func() {
					_, _ = io.Copy(ends[0], ends[1])
					_ = ends[0].Close()
				}()
			}
		}
	}()
	a := join(t, listener.Addr().String(), "a")
	a.do(`"cmd":"move","dir":[0,1]`)
	if o := a.until(func(o *bot.Observation) bool { return o.Self.Pos[2] > 5 }); o.Transport != "tls" {
		t.Errorf("a observes %+v", o)
	}
}

func TestSignalsSaveEditsAndPlaces(t *testing.T) {
	dir := t.TempDir()
	for i, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGTERM} {
		srv, address := serve(t, dir, "--generator", "flat")
		a := join(t, address, "a")
		srv.expect("where a", fmt.Sprintf("ok %d.5 0 0.5", 40*i))
		srv.expect("surface 9 9", fmt.Sprint("ok ", i-1))
		srv.expect(fmt.Sprintf("tp a %d.5 0 0.5", 40*(i+1)), "ok")
		srv.expect(fmt.Sprintf("setblock 9 %d 9 brick", i), "ok")
		check(t, srv.cmd.Process.Signal(signal))
		srv.finish()
		a.fails("the server is stopping")
	}
}

func get(t *testing.T, url string, status int, want string) {
	t.Helper()
	response, err := http.Get(url)
	check(t, err)
	body, err := io.ReadAll(response.Body)
	check(t, err)
	check(t, response.Body.Close())
	if response.StatusCode != status || !strings.Contains(string(body), want) {
		t.Errorf("%s gave %d, without %q:\n%.300s", url, response.StatusCode, want, body)
	}
}

func TestStatusPageMetricsAndJSONLogUnderASwarm(t *testing.T) {
	srv, address := serve(t, t.TempDir(), "--seed", "42", "--http", "0",
		"--log-format", "json", "--health-interval", "1s", "--max-players", "5")
	check(t, srv.in.Close()) // as under a service manager
	url := strings.TrimSuffix(srv.awaitLog(`"url":"http://127.0.0.1:`), `"}`)
	url = "http://127.0.0.1:" + url
	join(t, address, "ada", "--view", "32")
	result := parse[swarm.Result](t, run(t, "swarm", address,
		"--players", "5", "--duration", "3s", "--pattern", "explore", "--view", "64", "--json"))
	if result.Joined != 4 || result.Dropped != 0 || result.InputP99 == 0 || result.KBPerSMax == 0 ||
		!strings.Contains(result.Reason, "full") {
		t.Errorf("the swarm gave %+v", result)
	}
	get(t, url, 200, "Queue depth")
	get(t, url+"status.json", 200, `"name":"ada"`)
	get(t, url+"status.json", 200, `"verdict":`)
	get(t, url+"day.json", 200, `"tick_p99_ms":`)
	get(t, url+"healthz", 200, "ok")
	get(t, url+"metrics", 200, `terrace_task_done_total{task="load scenery",tier="2"}`)
	get(t, url+"debug/pprof/", 404, "")
	srv.awaitLog(`"event":"health","tier":2`)
	for line := range strings.Lines(srv.logged()) {
		if entry := parse[struct{ Level string }](t, line); entry.Level == "" {
			t.Errorf("no level in %s", line)
		}
	}
}

func TestSettingsComeFromTheFileUnlessAFlagSaysOtherwise(t *testing.T) {
	dir := t.TempDir()
	start(t, "terraced", "world", "create", dir, "--generator", "flat").finish()
	file, err := os.OpenFile(filepath.Join(dir, "terrace.toml"), os.O_APPEND|os.O_WRONLY, 0)
	check(t, err)
	_, err = file.WriteString("port = 1\r\nmotd = \"mind the gap\"\r\n")
	check(t, err)
	check(t, file.Close())
	_, address := serve(t, dir)
	a := start(t, "terraced", "bot", address, "--name", "a", "--stdio")
	a.event(func(e bot.Event) bool { return e.Text == "mind the gap" })

	other := filepath.Join(t.TempDir(), "new")
	port := strings.Split(address, ":")[1]
	start(t, "terraced", "serve", "--world", other, "--bind", "127.0.0.1", "--port", port).fails("is in use")
	if _, err := os.Stat(other); err == nil {
		t.Error("a busy port still made a world")
	}
	start(t, "terraced", "serve", "--world", dir, "--bind", "127.0.0.1", "--port", "0").fails("has it open")
}

func TestServerStopsThoughNobodyReadsItsTrace(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	pipe := filepath.Join(dir, "trace")
	check(t, syscall.Mkfifo(pipe, 0o600))
	reader, err := os.OpenFile(pipe, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	check(t, err)
	defer func() { _ = reader.Close() }()
	srv, _ := serve(t, filepath.Join(dir, "world"), "--generator", "flat", "--trace", pipe)
	const edits = 2000 // their lines are more than a pipe holds
	for i := range edits {
		srv.send(fmt.Sprint("setblock ", i%50, " ", i/50, " 0 brick"))
	}
	for range edits {
		srv.line()
	}
	check(t, srv.cmd.Process.Signal(syscall.SIGTERM))
	srv.finish()
	srv.awaitLog("event=recording_failed")
}

func TestWorldKeepsItsModeWithoutItsSettings(t *testing.T) {
	t.Parallel()
	dir := filepath.Join(t.TempDir(), "world")
	run(t, "world", "create", dir, "--generator", "flat", "--mode", "survival")
	for _, step := range []struct{ settings, privileges string }{
		{"", "ok build"},
		{`mode = "creative"`, "ok build fly"},
		{"", "ok build fly"},
	} {
		check(t, os.WriteFile(filepath.Join(dir, "terrace.toml"), []byte(step.settings), 0o600))
		srv, _ := serve(t, dir)
		srv.expect("privileges ada", step.privileges)
		srv.kill()
	}
}
