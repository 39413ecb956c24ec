package ctl

import (
	"fmt"
	"net"
	"os"
	"path/filepath"
)

// maxPath is the most bytes in a socket's address.
const maxPath = 107

// inFolder calls use with the address of a socket in a folder. If its path is too long, the address leads through
// the open folder instead.
func inFolder(dir, name string, use func(*net.UnixAddr) error) error {
	path, err := filepath.Abs(filepath.Join(dir, name)) // one that starts with @ would be no file
	if err == nil && len(path) <= maxPath {
		return use(&net.UnixAddr{Name: path, Net: "unix"})
	}
	folder, err := os.Open(dir)
	if err != nil {
		return err
	}
	defer func() { _ = folder.Close() }()
	return use(&net.UnixAddr{Name: fmt.Sprintf("/proc/self/fd/%d/%s", folder.Fd(), name), Net: "unix"})
}
