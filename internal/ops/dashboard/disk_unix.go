//go:build linux || darwin || freebsd

package dashboard

import "golang.org/x/sys/unix"

// diskFree returns the bytes that can still be written in a folder.
func diskFree(dir string) (uint64, error) {
	var disk unix.Statfs_t
	err := unix.Statfs(dir, &disk)
	return uint64(disk.Bavail) * uint64(disk.Bsize), err //nolint:unconvert // their types differ between systems
}
