package hud

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// toolWord is a command for the selection or the clipboard, which the window holds and the server knows nothing of.
// It is typed after two slashes, as builders are used to from WorldEdit.
type toolWord struct {
	arguments string
	run       func(p *play, words []string)
}

var toolWords = map[string]toolWord{
	"pos1":    {"", func(p *play, _ []string) { p.selection.setCorner(0, p.client.Self().Predicted.Pos.Block()) }},
	"pos2":    {"", func(p *play, _ []string) { p.selection.setCorner(1, p.client.Self().Predicted.Pos.Block()) }},
	"desel":   {"", func(p *play, _ []string) { p.selection = selection{} }},
	"set":     {"BLOCK", func(p *play, words []string) { p.fillSelection(words[0]) }},
	"replace": {"OLD NEW", func(p *play, words []string) { p.replaceInSelection(words[0], words[1]) }},
	"hollow":  {"", func(p *play, _ []string) { p.hollowSelection() }},
	"copy":    {"", func(p *play, _ []string) { p.copySelection(nil) }},
	"cut":     {"", func(p *play, _ []string) { p.cutSelection() }},
	"paste":   {"", func(p *play, _ []string) { p.startPaste() }},
	"rotate":  {"DEGREES", (*play).rotateTyped},
	"flip":    {"", func(p *play, _ []string) { p.changeClipboard(p.mirrorClipboard) }},
	"undo":    {"", func(p *play, _ []string) { p.undo(false) }},
	"redo":    {"", func(p *play, _ []string) { p.undo(true) }},
	"wand":    {"", func(p *play, _ []string) { p.takeWand() }},
}

func (w toolWord) usage(name string) string {
	return strings.TrimSpace("//" + name + " " + w.arguments)
}

// toolUsages returns the usage of each word that a line may become.
func toolUsages(line string) (usages []string) {
	typed, _, _ := strings.Cut(strings.ToLower(line), " ")
	for _, name := range slices.Sorted(maps.Keys(toolWords)) {
		if strings.HasPrefix(typed, "//") && strings.HasPrefix("//"+name, typed) {
			usages = append(usages, toolWords[name].usage(name))
		}
	}
	return usages
}

// obeyToolWord runs a line of chat if it is one of those commands, and reports whether it was.
func (p *play) obeyToolWord(line string) bool {
	rest, doubled := strings.CutPrefix(line, "//")
	words := strings.Fields(strings.ToLower(rest))
	if !doubled || len(words) == 0 || !p.mayFill() {
		return false
	}
	word, known := toolWords[words[0]]
	switch {
	case !known:
	case len(words)-1 != len(strings.Fields(word.arguments)):
		p.refused(errors.New("usage: " + word.usage(words[0])))
	default:
		word.run(p, words[1:])
	}
	return known
}

func (p *play) rotateTyped(words []string) {
	degrees, err := strconv.Atoi(words[0])
	if err != nil || degrees%90 != 0 {
		p.refused(fmt.Errorf("%.20q is not 90, 180 or 270 degrees", words[0]))
		return
	}
	p.changeClipboard(func() { p.turnClipboard(degrees / 90) })
}

// changeClipboard shows the clipboard's ghost, if there is one, and changes it.
func (p *play) changeClipboard(change func()) {
	if !p.paste.underway {
		p.startPaste()
	}
	if p.paste.underway {
		change()
	}
}
