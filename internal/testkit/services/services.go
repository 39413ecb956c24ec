// Package services runs PostgreSQL, PgBouncer and NATS for a test, on loopback, in a temporary folder.
//
//	db := services.Postgres(t) // skips the test if it is not installed
//	db.Stop()
//	db.Start()
package services

import (
	"bufio"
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

// Password is that of every service, for tests to look for in logs.
const Password = "correct-horse"

// Service is a server that a test has started. It stops when the test ends.
type Service struct {
	URL string
	// Address is its host and port.
	Address string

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

// NATS starts a server.
func NATS(t testing.TB) *Service {
	t.Helper()
	path, port := find(t, "nats-server", "/usr/sbin/nats-server"), FreePort()
	return start(&Service{
		URL: "nats://terrace:" + Password + "@127.0.0.1:" + port, Address: "127.0.0.1:" + port,
		t: t, ready: "Server is ready", quit: syscall.SIGKILL,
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
