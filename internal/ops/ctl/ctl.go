// Package ctl gives a running server's console to other terminals, over a socket in its world's folder.
//
//	socket, err := ctl.Listen(dir, srv.RemoteConsole, log)
//	defer socket.Close()
//	conn, err := ctl.Dial(dir) // elsewhere; it carries the console's lines
package ctl

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"net"
	"os"
	"path/filepath"
	"sync"
	"time"

	"terrace.example/terrace/internal/net/transport"
)

const (
	// socketName is the socket's, in the world's folder.
	socketName = "console.sock"
	// maxConnections is far more terminals and scripts than a host has.
	maxConnections = 64
	// lastWords is how long answers still have to go out when the server stops.
	lastWords = 200 * time.Millisecond
)

// Socket serves a console.
type Socket struct {
	path     string
	file     fs.FileInfo
	listener *net.UnixListener
	slots    chan struct{}
	ctx      context.Context
	stop     context.CancelFunc
	running  sync.WaitGroup
}

// Listen serves a console on a world's socket, which only this user can open. It replaces any that is there, so call
// it only once the world is this process's.
func Listen(dir string, console func(io.Reader, io.Writer) error, log *slog.Logger) (*Socket, error) {
	s := &Socket{path: filepath.Join(dir, socketName), slots: make(chan struct{}, maxConnections)}
	if err := s.bind(dir); err != nil {
		return nil, err
	}
	s.ctx, s.stop = context.WithCancel(context.Background())
	s.running.Go(func() {
		transport.AcceptAll(s.listener, log, func(conn net.Conn) { s.serve(conn, console) })
	})
	return s, nil
}

// bind makes the socket in a private folder, so that nobody can open it before its mode is set.
func (s *Socket) bind(dir string) error {
	private, err := os.MkdirTemp(dir, ".ctl")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(private) }()
	err = inFolder(private, "s", func(address *net.UnixAddr) (err error) {
		s.listener, err = net.ListenUnix("unix", address)
		return err
	})
	if err != nil {
		return err
	}
	s.listener.SetUnlinkOnClose(false)
	made := filepath.Join(private, "s")
	err = os.Chmod(made, 0o600)
	if err == nil {
		err = os.Rename(made, s.path)
	}
	if err == nil {
		s.file, err = os.Lstat(s.path)
	}
	if err != nil {
		return errors.Join(err, s.listener.Close())
	}
	return nil
}

func (s *Socket) serve(conn net.Conn, console func(io.Reader, io.Writer) error) {
	select {
	case s.slots <- struct{}{}:
	default:
		_, _ = fmt.Fprintf(conn, "error %d consoles are open already; close one\n", maxConnections)
		_ = conn.Close()
		return
	}
	s.running.Go(func() {
		defer func() { <-s.slots }()
		defer context.AfterFunc(s.ctx, func() { _ = conn.SetDeadline(time.Now().Add(lastWords)) })()
		_ = console(conn, conn) // it fails only if the other end has gone
		_ = conn.Close()
	})
}

// Close removes the socket, and returns when every console has ended. Call it once the server has stopped.
func (s *Socket) Close() {
	if now, err := os.Lstat(s.path); err == nil && os.SameFile(now, s.file) { // a successor may have its own
		_ = os.Remove(s.path)
	}
	_ = s.listener.Close()
	s.stop()
	s.running.Wait()
}

// Dial connects to the console of the server that runs a world.
func Dial(dir string) (conn *net.UnixConn, err error) {
	err = inFolder(dir, socketName, func(address *net.UnixAddr) (err error) {
		conn, err = net.DialUnix("unix", nil, address)
		return err
	})
	switch {
	case errors.Is(err, fs.ErrPermission):
		return nil, fmt.Errorf("only the user who runs the server in %s may use its console; try sudo", dir)
	case err != nil:
		return nil, fmt.Errorf("no server is running in %s; give the folder that serve has as --world", dir)
	}
	return conn, nil
}
