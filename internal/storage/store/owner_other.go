//go:build !unix

package store

// giveToOwner has nothing to do where new files take their rights from their folder.
func giveToOwner(string) error { return nil }
