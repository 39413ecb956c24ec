package desktop

import (
	"cmp"
	"strconv"
	"strings"
	"unicode"

	"github.com/go-gl/glfw/v3.3/glfw"

	"terrace.example/terrace/internal/app/ui"
)

// keyNames names GLFW's keys, which are by position.
var keyNames = func() map[glfw.Key]ui.Key {
	names := map[glfw.Key]ui.Key{
		glfw.KeyEscape: ui.Escape, glfw.KeyEnter: ui.Enter, glfw.KeyKPEnter: ui.KeypadEnter, glfw.KeySpace: ui.Space, glfw.KeyTab: ui.Tab,
		glfw.KeyBackspace: ui.Backspace, glfw.KeyDelete: ui.Delete, glfw.KeyInsert: ui.Insert, glfw.KeyHome: ui.Home, glfw.KeyEnd: ui.End,
		glfw.KeyPageUp: ui.PageUp, glfw.KeyPageDown: ui.PageDown,
		glfw.KeyUp: ui.ArrowUp, glfw.KeyDown: ui.ArrowDown, glfw.KeyLeft: ui.ArrowLeft, glfw.KeyRight: ui.ArrowRight,
		glfw.KeyApostrophe: "Apostrophe", glfw.KeyComma: "Comma", glfw.KeyMinus: "Minus", glfw.KeyPeriod: "Full Stop", glfw.KeySlash: "Slash",
		glfw.KeySemicolon: "Semicolon", glfw.KeyEqual: "Equal", glfw.KeyLeftBracket: "Left Bracket", glfw.KeyBackslash: "Backslash",
		glfw.KeyRightBracket: "Right Bracket", glfw.KeyGraveAccent: "Grave", glfw.KeyWorld1: "World 1", glfw.KeyWorld2: "World 2",
		glfw.KeyCapsLock: "Caps Lock", glfw.KeyScrollLock: "Scroll Lock", glfw.KeyNumLock: "Num Lock", glfw.KeyPrintScreen: "Print Screen",
		glfw.KeyPause: "Pause", glfw.KeyMenu: "Menu",
		glfw.KeyKPDecimal: "Keypad Point", glfw.KeyKPDivide: "Keypad Divide", glfw.KeyKPMultiply: "Keypad Multiply",
		glfw.KeyKPSubtract: "Keypad Minus", glfw.KeyKPAdd: "Keypad Plus", glfw.KeyKPEqual: "Keypad Equal",
		glfw.KeyLeftShift: "Left Shift", glfw.KeyLeftControl: "Left Ctrl", glfw.KeyLeftAlt: "Left Alt", glfw.KeyLeftSuper: "Left Super",
		glfw.KeyRightShift: "Right Shift", glfw.KeyRightControl: "Right Ctrl", glfw.KeyRightAlt: "Right Alt", glfw.KeyRightSuper: "Right Super",
	}
	for key := glfw.KeyA; key <= glfw.KeyZ; key++ {
		names[key] = ui.Key(rune(key))
	}
	for digit := range glfw.Key(10) {
		names[glfw.Key0+digit], names[glfw.KeyKP0+digit] = ui.Key('0'+rune(digit)), "Keypad "+ui.Key('0'+rune(digit))
	}
	for key := glfw.KeyF1; key <= glfw.KeyF25; key++ {
		names[key] = ui.Key("F" + strconv.Itoa(int(key-glfw.KeyF1)+1))
	}
	return names
}()

func buttonName(button glfw.MouseButton) ui.Key {
	if named := []ui.Key{ui.MouseLeft, ui.MouseRight, ui.MouseMiddle}; int(button) < len(named) {
		return named[button]
	}
	return ui.Key("Mouse " + strconv.Itoa(int(button)+1))
}

// printed returns what a key writes in the player's layout, if it is one that writes.
func printed(key glfw.Key) string {
	if key <= glfw.KeySpace || key > glfw.KeyWorld2 {
		return ""
	}
	return glfw.GetKeyName(key, 0)
}

// shortcutLetter goes by the layout, so that paste is on the V of Dvorak, and by position where the
// layout has no Latin letters.
func shortcutLetter(key glfw.Key) rune {
	switch name := strings.ToLower(printed(key)); {
	case len(name) == 1:
		return rune(name[0])
	case key >= glfw.KeyA && key <= glfw.KeyZ:
		return unicode.ToLower(rune(key))
	}
	return 0
}

// KeyLabel implements [display.Window].
func (*Window) KeyLabel(name ui.Key) string {
	for key, known := range keyNames {
		// The digits keep their names, as on AZERTY they are printed above other signs.
		if known == name && (key < glfw.Key0 || key > glfw.Key9) && printed(key) != "" {
			return strings.ToUpper(printed(key))
		}
	}
	return cmp.Or(map[ui.Key]string{ui.MouseLeft: "Left click", ui.MouseRight: "Right click", ui.MouseMiddle: "Middle click"}[name], string(name))
}
