//go:build unix

package bot

import (
	"os/exec"
	"syscall"
)

// shell returns a command in a process group of its own, and a function that ends the group.
func shell(command string) (*exec.Cmd, func()) {
	child := exec.Command("/bin/sh", "-c", command)
	child.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	return child, func() { _ = syscall.Kill(-child.Process.Pid, syscall.SIGKILL) }
}
