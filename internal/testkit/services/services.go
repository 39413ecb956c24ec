// Package services runs PostgreSQL and NATS for a test, on loopback, in a temporary folder.
//
//	db := engines.Postgres(t) // skips the test if it is not installed
//	db.Stop()
//	db.Start()
package services

import (
	"bufio"
	"errors"
	"io"
	"math/rand/v2"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
)

// Password is that of both engines, for tests to look for in logs.
const Password = "correct-horse"

// Engine is a server that a test has started. It stops when the test ends.
type Engine struct {
	URL string

	t       testing.TB
	command func() *exec.Cmd
	ready   string // what its log says when it is
	quit    os.Signal
	running *exec.Cmd
}

func find(t testing.TB, name, pattern string) string {
	t.Helper()
	if paths, _ := filepath.Glob(pattern); len(paths) > 0 {
		return paths[len(paths)-1]
	}
	path, err := exec.LookPath(name)
	if err != nil {
		t.Skipf("%s is not installed; make test installs it", name)
	}
	return path
}

// FreePort returns one that nothing on loopback has. It is below those that the system hands out, so
// that it stays free while its server is stopped.
func FreePort() string {
	for {
		port := strconv.Itoa(10_000 + rand.IntN(20_000))
		if listener, err := net.Listen("tcp", "127.0.0.1:"+port); err == nil && listener.Close() == nil {
			return port
		}
	}
}

// Postgres starts an empty database.
func Postgres(t testing.TB) *Engine {
	t.Helper()
	bin, port := filepath.Dir(find(t, "initdb", "/usr/lib/postgresql/*/bin/initdb")), FreePort()
	dir, err := os.MkdirTemp("", "terrace-postgres-")
	if err == nil {
		t.Cleanup(func() { _ = os.RemoveAll(dir) })
		err = errors.Join(os.Chmod(dir, 0o777), os.WriteFile(filepath.Join(dir, "password"), []byte(Password), 0o644))
	}
	if err != nil {
		t.Fatal(err)
	}
	run := func(program string, args ...string) *exec.Cmd {
		line := append([]string{filepath.Join(bin, program), "-D", "data"}, args...)
		if os.Geteuid() == 0 { // it refuses to run as root
			line = append([]string{"setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"}, line...)
		}
		cmd := exec.Command(line[0], line[1:]...)
		cmd.Dir, cmd.Env = dir, append(os.Environ(), "LC_ALL=C")
		return cmd
	}
	if out, err := run("initdb", "--username=terrace", "--pwfile=password", "--auth=scram-sha-256", "--encoding=UTF8", "--no-sync").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return start(&Engine{
		URL: "postgres://terrace:" + Password + "@127.0.0.1:" + port + "/postgres", t: t, ready: "ready to accept connections", quit: syscall.SIGQUIT,
		command: func() *exec.Cmd { return run("postgres", "-h", "127.0.0.1", "-p", port, "-k", "") },
	})
}

// NATS starts a server.
func NATS(t testing.TB) *Engine {
	t.Helper()
	path, port := find(t, "nats-server", "/usr/sbin/nats-server"), FreePort()
	return start(&Engine{
		URL: "nats://terrace:" + Password + "@127.0.0.1:" + port, t: t, ready: "Server is ready", quit: syscall.SIGKILL,
		command: func() *exec.Cmd {
			return exec.Command(path, "--addr", "127.0.0.1", "--port", port, "--user", "terrace", "--pass", Password)
		},
	})
}

func start(e *Engine) *Engine {
	e.t.Helper()
	e.t.Cleanup(e.Stop)
	e.Start()
	return e
}

// Start returns when the engine takes connections.
func (e *Engine) Start() {
	e.t.Helper()
	cmd := e.command()
	log, err := cmd.StderrPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		e.t.Fatal(err)
	}
	e.running = cmd
	var said strings.Builder
	for lines := bufio.NewScanner(log); !strings.Contains(lines.Text(), e.ready); said.WriteString(lines.Text() + "\n") {
		if !lines.Scan() {
			e.t.Fatalf("%s did not start:\n%s", cmd.Args, &said)
		}
	}
	go func() { _, _ = io.Copy(io.Discard, log) }()
}

// Stop ends the engine as a crash would.
func (e *Engine) Stop() {
	if e.running != nil {
		_ = e.running.Process.Signal(e.quit)
		_ = e.running.Wait() // it was not meant to end well
		e.running = nil
	}
}
