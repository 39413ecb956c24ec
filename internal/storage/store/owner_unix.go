//go:build unix

package store

import (
	"io/fs"
	"os"
	"syscall"
)

// giveToOwnerOf hands whatever root has made in dir to the owner of a folder, whose server has to open it.
func giveToOwnerOf(owned, dir string) error {
	folder, err := os.Stat(owned)
	if err != nil || os.Geteuid() != 0 {
		return err
	}
	owner := folder.Sys().(*syscall.Stat_t)
	root, err := os.OpenRoot(dir) // no link leads out of it
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }()
	return fs.WalkDir(root.FS(), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		info, err := entry.Info()
		if err != nil || info.Sys().(*syscall.Stat_t).Uid != 0 || owner.Uid == 0 {
			return err
		}
		return root.Lchown(path, int(owner.Uid), int(owner.Gid))
	})
}
