//go:build !linux

package ctl

import (
	"net"
	"path/filepath"
)

// inFolder calls use with the address of a socket in a folder. The system refuses one of over 100 bytes or so.
func inFolder(dir, name string, use func(*net.UnixAddr) error) error {
	return use(&net.UnixAddr{Name: filepath.Join(dir, name), Net: "unix"})
}
