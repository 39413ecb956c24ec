package cli

import (
	"context"
	"os"

	"golang.org/x/sys/windows"
)

var (
	kernel32              = windows.NewLazySystemDLL("kernel32.dll")
	attachConsole         = kernel32.NewProc("AttachConsole")
	setConsoleCtrlHandler = kernel32.NewProc("SetConsoleCtrlHandler")
)

// joinConsole lets a windowed program print to the terminal that started it, if one did. Output that is already going
// to a pipe or a file stays there.
func joinConsole(ctx context.Context, interrupt func()) {
	const parentProcess = 1<<32 - 1
	outOpen, errOpen := isOpen(os.Stdout), isOpen(os.Stderr)
	if attached, _, _ := attachConsole.Call(parentProcess); attached == 0 {
		return
	}
	catchConsoleEvents(ctx, interrupt)
	console, err := os.OpenFile("CONOUT$", os.O_RDWR, 0)
	if err != nil {
		return
	}
	if !outOpen {
		os.Stdout = console
	}
	if !errOpen {
		os.Stderr = console
	}
}

func isOpen(file *os.File) bool {
	_, err := windows.GetFileType(windows.Handle(file.Fd()))
	return err == nil
}

// catchConsoleEvents makes Ctrl+C, or closing the terminal, end the program in good order. Go's own handler, which
// turns those into signals, is lost when a console is attached.
func catchConsoleEvents(ctx context.Context, interrupt func()) {
	const passedOn, handled, add = 0, 1, 1
	handler := windows.NewCallback(func(event uint32) uintptr {
		if ctx.Err() != nil { // a second one kills the process
			return passedOn
		}
		interrupt()
		if event == windows.CTRL_CLOSE_EVENT {
			select {} // Windows ends the process as soon as this returns
		}
		return handled
	})
	_, _, _ = setConsoleCtrlHandler.Call(handler, add)
}

func startedFromIcon() bool { return !isOpen(os.Stderr) }

// showError waits until the player has closed the box.
func showError(text string) {
	const style = windows.MB_OK | windows.MB_ICONERROR | windows.MB_SETFOREGROUND
	message, err := windows.UTF16PtrFromString(text)
	if err == nil {
		_, _ = windows.MessageBox(0, message, windows.StringToUTF16Ptr("Terrace"), style)
	}
}
