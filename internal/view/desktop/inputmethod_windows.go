package desktop

import (
	"image"
	"unsafe"

	"github.com/go-gl/glfw/v3.3/glfw"
	"golang.org/x/sys/windows"
)

var (
	imm32                   = windows.NewLazySystemDLL("imm32.dll")
	immAssociateContextEx   = imm32.NewProc("ImmAssociateContextEx")
	immGetContext           = imm32.NewProc("ImmGetContext")
	immReleaseContext       = imm32.NewProc("ImmReleaseContext")
	immNotifyIME            = imm32.NewProc("ImmNotifyIME")
	immSetCompositionWindow = imm32.NewProc("ImmSetCompositionWindow")
	immSetCandidateWindow   = imm32.NewProc("ImmSetCandidateWindow")
)

// These are from imm.h.
const (
	iaceDefault      = 0x10
	niCompositionStr = 0x15
	cpsCancel        = 0x04
	cfsPoint         = 0x02
	cfsExclude       = 0x80
)

type compositionForm struct {
	style uint32
	x, y  int32
	area  windows.Rect
}

type candidateForm struct {
	index uint32
	compositionForm
}

// placeInputMethod puts the input method at a caret, or turns it off if that is empty. While it is on, it takes the
// letter keys for itself, and GLFW reports no presses of them.
func placeInputMethod(window *glfw.Window, caret image.Rectangle) {
	handle := uintptr(unsafe.Pointer(window.GetWin32Window()))
	if caret.Empty() {
		withInputContext(handle, cancelComposition)
		_, _, _ = immAssociateContextEx.Call(handle, 0, 0)
		return
	}
	_, _, _ = immAssociateContextEx.Call(handle, 0, iaceDefault)
	withInputContext(handle, func(context uintptr) { moveComposition(context, caret) })
}

// withInputContext does nothing if the window has no input method.
func withInputContext(window uintptr, use func(context uintptr)) {
	if context, _, _ := immGetContext.Call(window); context != 0 {
		use(context)
		_, _, _ = immReleaseContext.Call(window, context)
	}
}

// cancelComposition drops a word that is half typed, which would otherwise come back in the next field.
func cancelComposition(context uintptr) {
	_, _, _ = immNotifyIME.Call(context, niCompositionStr, cpsCancel, 0)
}

// moveComposition shows the word that is being typed at the caret, and the list of choices beside it.
func moveComposition(context uintptr, caret image.Rectangle) {
	left, top := int32(caret.Min.X), int32(caret.Min.Y)
	area := windows.Rect{Left: left, Top: top, Right: int32(caret.Max.X), Bottom: int32(caret.Max.Y)}
	word := compositionForm{style: cfsPoint, x: left, y: top}
	_, _, _ = immSetCompositionWindow.Call(context, uintptr(unsafe.Pointer(&word)))
	choices := candidateForm{compositionForm: compositionForm{style: cfsExclude, x: left, y: top, area: area}}
	_, _, _ = immSetCandidateWindow.Call(context, uintptr(unsafe.Pointer(&choices)))
}
