//go:build !unix

package terminal

func inForeground(int) bool { return true }
