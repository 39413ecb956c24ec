//go:build !linux

package transport

import "net"

func quiet(conn net.Conn) net.Conn { return conn }

func batcherOf(socket Socket) batcher { return oneByOne{socket} }

func takeOver(socket Seeker) closableBatcher { return oneByOne{socket} }

// tray exists only on Linux. Elsewhere routine datagrams come with the rest.
type tray struct{}

func openTray(batcher) *tray { return nil }

func (*tray) collect(func([]datagram)) (more bool) { return false }
func (*tray) close()                               {}
