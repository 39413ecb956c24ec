package e2e

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"terrace.example/terrace/internal/bots/bot"
)

// bin holds the commands, built once.
var bin string

func TestMain(m *testing.M) { os.Exit(buildAndRun(m)) }

func buildAndRun(m *testing.M) int {
	var err error
	bin, err = os.MkdirTemp("", "terrace-e2e")
	if err != nil {
		panic(err)
	}
	defer func() { _ = os.RemoveAll(bin) }()
	page := exec.Command("go", "run", "./internal/net/web/pack")
	page.Dir, page.Stderr = "..", os.Stderr
	if err := page.Run(); err != nil {
		return 1
	}
	for command, cgo := range map[string]string{"terraced": "0", "terrace": "1"} {
		build := exec.Command("go", "build", "-o", bin, "../cmd/"+command)
		build.Env, build.Stderr = append(os.Environ(), "CGO_ENABLED="+cgo), os.Stderr
		if err := build.Run(); err != nil {
			return 1
		}
	}
	_ = os.Setenv("XDG_DATA_HOME", filepath.Join(bin, "data"))
	_ = os.Setenv("XDG_CONFIG_HOME", filepath.Join(bin, "config"))
	return m.Run()
}

// patience ends a process that hangs. No test measures time with it.
const patience = 3 * time.Minute

// process is a running command. Tests wait for its lines, and never sleep.
type process struct {
	t     testing.TB
	cmd   *exec.Cmd
	in    io.WriteCloser
	out   *bufio.Reader
	wait  func() error
	mu    sync.Mutex
	log   bytes.Buffer
	wrote chan struct{}
}

// start runs a command until the test ends. A name that starts with "terrace" is one of ours.
func start(t testing.TB, name string, args ...string) *process {
	t.Helper()
	if strings.HasPrefix(name, "terrace") {
		name = filepath.Join(bin, name)
	}
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	p := &process{t: t, cmd: exec.CommandContext(ctx, name, args...), wrote: make(chan struct{}, 1)}
	p.cmd.Stderr = p
	p.wait = sync.OnceValue(p.cmd.Wait)
	p.in, _ = p.cmd.StdinPipe()
	out, _ := p.cmd.StdoutPipe()
	p.out = bufio.NewReader(out)
	check(t, p.cmd.Start())
	t.Cleanup(func() {
		cancel()
		_ = p.wait()
	})
	return p
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (p *process) Write(text []byte) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	select {
	case p.wrote <- struct{}{}:
	default:
	}
	return p.log.Write(text)
}

func (p *process) logged() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.log.String()
}

// awaitLog returns the rest of the line after some text in the log.
func (p *process) awaitLog(text string) string {
	p.t.Helper()
	for timeout := time.After(patience); ; {
		if _, rest, found := strings.Cut(p.logged(), text); found && strings.Contains(rest, "\n") {
			return strings.Split(rest, "\n")[0]
		}
		select {
		case <-p.wrote:
		case <-timeout:
			p.t.Fatalf("%q is not in the log:\n%s", text, p.logged())
		}
	}
}

func (p *process) line() string {
	p.t.Helper()
	line, err := p.out.ReadString('\n')
	if err != nil {
		p.t.Fatalf("%v ended: %v\n%s", p.cmd.Args, p.wait(), p.logged())
	}
	return strings.TrimSuffix(line, "\n")
}

func (p *process) send(line string) {
	p.t.Helper()
	_, err := fmt.Fprintln(p.in, line)
	check(p.t, err)
}

func (p *process) expect(command, want string) {
	p.t.Helper()
	p.send(command)
	if got := p.line(); got != want {
		p.t.Errorf("%s gave %q, want %q", command, got, want)
	}
}

// finish returns the rest of the output of a process that must succeed.
func (p *process) finish() string {
	p.t.Helper()
	out, _ := io.ReadAll(p.out)
	if err := p.wait(); err != nil {
		p.t.Fatalf("%v: %v\n%s", p.cmd.Args, err, p.logged())
	}
	return string(out)
}

// fails waits for a process that must fail, with some text in its log.
func (p *process) fails(want string) {
	p.t.Helper()
	_, _ = io.Copy(io.Discard, p.out)
	if err := p.wait(); err == nil || !strings.Contains(p.logged(), want) {
		p.t.Errorf("%v ended with %v and %q; want %q", p.cmd.Args[1:], err, p.logged(), want)
	}
}

// run returns the output of a terraced command that must succeed.
func run(t testing.TB, args ...string) string {
	t.Helper()
	return start(t, "terraced", args...).finish()
}

func (p *process) ask(command string) string {
	p.t.Helper()
	p.send(command)
	return p.line()
}

// kill returns the answers that the process had written.
func (p *process) kill() []string {
	check(p.t, p.cmd.Process.Kill())
	rest, _ := io.ReadAll(p.out)
	_ = p.wait()
	return strings.FieldsFunc(string(rest), func(r rune) bool { return r == '\n' })
}

func parse[T any](t testing.TB, text string) (value T) {
	t.Helper()
	check(t, json.Unmarshal([]byte(text), &value))
	return value
}

// onLoopback is the flags that make a server listen on a free port of this machine alone.
var onLoopback = []string{"--bind", "127.0.0.1", "--port", "0"}

// serve starts a server on loopback, and returns its address.
func serve(t testing.TB, dir string, args ...string) (*process, string) {
	t.Helper()
	p := start(t, "terraced", slices.Concat([]string{"serve", "--world", dir}, onLoopback, args)...)
	return p, p.address()
}

// address waits until a server on loopback listens.
func (p *process) address() string {
	p.t.Helper()
	port, ok := strings.CutPrefix(p.line(), "LISTENING:")
	if !ok {
		p.t.Fatalf("the first line is %q", port)
	}
	return "127.0.0.1:" + port
}

// join starts a bot, and waits until it stands with all its cells.
func join(t testing.TB, address, name string, args ...string) *process {
	t.Helper()
	p := start(t, "terraced", append([]string{"bot", address, "--name", name, "--stdio"}, args...)...)
	p.until(func(o *bot.Observation) bool { return o.Self.OnGround && o.PendingCells == 0 })
	return p
}

// until returns the first of a bot's next observations that matches.
func (p *process) until(done func(*bot.Observation) bool) *bot.Observation {
	p.t.Helper()
	for {
		if o := parse[*bot.Observation](p.t, p.line()); done(o) {
			return o
		}
	}
}

func (p *process) event(match func(bot.Event) bool) (found bot.Event) {
	p.t.Helper()
	p.until(func(o *bot.Observation) bool {
		for _, found = range o.Events {
			if match(found) {
				return true
			}
		}
		return false
	})
	return found
}

// do gives a bot the members of one command, and returns its answer.
func (p *process) do(members string) bot.Event {
	p.t.Helper()
	p.send(`[{"id":"it",` + members + `}]`)
	return p.event(func(e bot.Event) bool { return string(e.ID) == `"it"` })
}

// awaitBlock peeks until the bot has a block at a place.
func (p *process) awaitBlock(at, block string) bot.Event {
	p.t.Helper()
	for {
		if e := p.do(`"cmd":"peek","at":[` + at + `]`); e.Block == block {
			return e
		}
		p.line()
	}
}

// must gives a bot a command that has to succeed.
func (p *process) must(members string) bot.Event {
	p.t.Helper()
	answer := p.do(members)
	if answer.Type != "done" {
		p.t.Fatalf("%s gave %+v", members, answer)
	}
	return answer
}

// say has a bot type a command that has to succeed.
func (p *process) say(command string) {
	p.t.Helper()
	p.send(fmt.Sprintf(`[{"cmd":"chat","text":%q}]`, command))
	answer := p.event(func(e bot.Event) bool {
		return e.Type == "notice" && (strings.HasPrefix(e.Text, "ok") || strings.HasPrefix(e.Text, "error"))
	})
	if !strings.HasPrefix(answer.Text, "ok") {
		p.t.Fatalf("%s gave %q", command, answer.Text)
	}
}

// awaitEntity returns one of a kind, once a bot sees it.
func (p *process) awaitEntity(kind string) (found bot.Entity) {
	p.t.Helper()
	p.until(func(o *bot.Observation) bool {
		for _, found = range o.Entities {
			if found.Kind == kind {
				return true
			}
		}
		return false
	})
	return found
}

// expectAll checks the answers to some commands whose order does not matter.
func (p *process) expectAll(answers map[string]string) {
	p.t.Helper()
	for command, want := range answers {
		p.expect(command, want)
	}
}

// expectParts checks an answer that also has a part that varies, such as a date.
func (p *process) expectParts(command string, parts ...string) {
	p.t.Helper()
	got := p.ask(command)
	for _, part := range parts {
		if !strings.Contains(got, part) {
			p.t.Errorf("%s gave %q, which lacks %q", command, got, part)
		}
	}
}

// stop ends a server in good order.
func (p *process) stop() {
	p.t.Helper()
	p.expect("stop", "ok")
	p.finish()
}
