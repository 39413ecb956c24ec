// Package services runs PostgreSQL and NATS for a test, on loopback, in a temporary folder.
//
//	db := services.Postgres(t) // skips the test if it is not installed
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

// Password is that of both services, for tests to look for in logs.
const Password = "correct-horse"

// Service is a server that a test has started. It stops when the test ends.
type Service struct {
	URL string

	t       testing.TB
	command func() *exec.Cmd
	ready   string // what its log says once it takes connections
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
func Postgres(t testing.TB) *Service {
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
	initdb := run("initdb",
		"--username=terrace", "--pwfile=password", "--auth=scram-sha-256", "--encoding=UTF8", "--no-sync")
	if out, err := initdb.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return start(&Service{
		URL: "postgres://terrace:" + Password + "@127.0.0.1:" + port + "/postgres",
		t:   t, ready: "ready to accept connections", quit: syscall.SIGQUIT,
		command: func() *exec.Cmd { return run("postgres", "-h", "127.0.0.1", "-p", port, "-k", "") },
	})
}

// NATS starts a server.
func NATS(t testing.TB) *Service {
	t.Helper()
	path, port := find(t, "nats-server", "/usr/sbin/nats-server"), FreePort()
	return start(&Service{
		URL: "nats://terrace:" + Password + "@127.0.0.1:" + port,
		t:   t, ready: "Server is ready", quit: syscall.SIGKILL,
		command: func() *exec.Cmd {
			return exec.Command(path, "--addr", "127.0.0.1", "--port", port, "--user", "terrace", "--pass", Password)
		},
	})
}

func start(s *Service) *Service {
	s.t.Helper()
	s.t.Cleanup(s.Stop)
	s.Start()
	return s
}

// Start returns when the service takes connections.
func (s *Service) Start() {
	s.t.Helper()
	cmd := s.command()
	log, err := cmd.StderrPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		s.t.Fatal(err)
	}
	s.running = cmd
	var said strings.Builder
	lines := bufio.NewScanner(log)
	for !strings.Contains(lines.Text(), s.ready) {
		if !lines.Scan() {
			s.t.Fatalf("%s did not start:\n%s", cmd.Args, &said)
		}
		said.WriteString(lines.Text() + "\n")
	}
	go func() { _, _ = io.Copy(io.Discard, log) }()
}

// Stop ends the service as a crash would.
func (s *Service) Stop() {
	if s.running != nil {
		_ = s.running.Process.Signal(s.quit)
		_ = s.running.Wait() // it was not meant to end well
		s.running = nil
	}
}
