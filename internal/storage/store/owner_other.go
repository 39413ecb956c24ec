//go:build !unix

package store

// giveToOwnerOf has nothing to do where new files take their rights from their folder.
func giveToOwnerOf(_, _ string) error { return nil }
