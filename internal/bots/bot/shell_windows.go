package bot

import (
	"os/exec"
	"syscall"
)

// shell returns a command, and a function that ends it.
func shell(command string) (*exec.Cmd, func()) {
	child := exec.Command("cmd.exe")
	child.SysProcAttr = &syscall.SysProcAttr{CmdLine: `cmd.exe /S /C "` + command + `"`}
	return child, func() { _ = child.Process.Kill() }
}
