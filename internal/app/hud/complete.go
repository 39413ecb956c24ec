package hud

import (
	"slices"
	"strconv"
	"strings"

	"terrace.example/terrace/client"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// usages returns the usage of each command that a line may be the start of.
func (t *typing) usages(line string) (found []string) {
	name, rest, whole := strings.Cut(strings.ToLower(line), " ")
	for _, usage := range t.client.Commands() {
		command, parts, _ := strings.Cut("/"+usage, " ")
		if name != "" && (command == name && mayFollow(rest, parts) || !whole && strings.HasPrefix(command, name)) {
			found = append(found, "/"+usage)
		}
	}
	slices.Sort(found)
	if t.mayFill() {
		found = append(found, toolUsages(line)...)
	}
	return found
}

// mayFollow reports whether what is typed after a command's name fits a form that starts with a plain word, as
// "area add" does. It fits any other form.
func mayFollow(typed, parts string) bool {
	keyword, _, _ := strings.Cut(parts, " ")
	first, _, _ := strings.Cut(typed, " ")
	plain := keyword != "" && strings.Trim(keyword, "abcdefghijklmnopqrstuvwxyz") == ""
	return !plain || strings.HasPrefix(keyword, first)
}

// completions returns a line with its last word finished in each way that it can be.
func (t *typing) completions(line string) (lines []string) {
	cut := strings.LastIndex(line, " ") + 1
	head, word := line[:cut], strings.ToLower(line[cut:])
	var words []string
	if !strings.HasPrefix(line, "/") {
		words = t.client.Online()
	}
	for _, usage := range t.usages(line) {
		if parts, place := strings.Fields(usage), len(strings.Fields(head)); place < len(parts) {
			words = append(words, t.wordsFor(parts[0], strings.Trim(parts[place], "[]."))...)
		}
	}
	for _, w := range words {
		if strings.HasPrefix(strings.ToLower(w), word) && !slices.Contains(lines, head+w) {
			lines = append(lines, head+w)
		}
	}
	return lines
}

// kindsFor gives the words that KIND stands for in each command that has it.
var kindsFor = map[string]func(*client.Client) []string{
	"locate": (*client.Client).Locatable,
	"summon": (*client.Client).Summonable,
}

// wordsFor returns the words that fit one part of a command's usage. A part in capitals, such as NAME, stands for a
// kind of word.
func (t *typing) wordsFor(command, part string) (words []string) {
	at := t.client.Self().Predicted.Pos.Block()
	if t.aim.block != terrain.Air {
		at = t.aim.At
	}
	switch kind := strings.TrimRight(part, "12"); kind {
	case "NAME":
		return t.client.Online()
	case "X", "Y", "Z":
		return []string{strconv.Itoa(int([]int32{at.X, at.Y, at.Z}[kind[0]-'X']))}
	case "COMMAND":
		for _, usage := range t.client.Commands() {
			name, _, _ := strings.Cut(usage, " ")
			words = append(words, name)
		}
	case "KIND":
		if kinds := kindsFor[strings.TrimPrefix(command[1:], terrain.OwnPrefix)]; kinds != nil {
			return kinds(t.client)
		}
	case "AREA":
		for _, area := range t.client.Areas() {
			words = append(words, area.Name)
		}
	case "PRIVILEGE":
		return strings.FieldsFunc(protocol.AllPrivileges.String(), func(r rune) bool { return r == ' ' || r == ',' })
	case "BLOCK", "OLD", "NEW", "ITEM":
		for _, item := range t.state.Catalogue.Items() {
			if item.Block != terrain.Air || kind == "ITEM" {
				words = append(words, t.state.Catalogue.ShortName(item.Name))
			}
		}
		if kind != "ITEM" {
			words = append(words, terrain.Air.String())
		}
		slices.Sort(words)
	default:
		for word := range strings.SplitSeq(part, "|") {
			if word == strings.ToLower(word) {
				words = append(words, word)
			}
		}
	}
	return words
}

// complete finishes the last word, or goes on to the next way of doing so.
func (t *typing) complete() {
	if line := t.field.String(); line != t.completed {
		t.choices = t.completions(line)
	}
	switch len(t.choices) {
	case 0:
	case 1:
		t.field.Set(t.choices[0] + " ")
		t.completed = ""
	default:
		t.field.Set(t.choices[0])
		t.completed = t.choices[0]
		t.choices = append(t.choices[1:], t.completed)
	}
}

// hints returns the usage of the command that is being typed, and the words that Tab offers.
func (t *typing) hints() []string {
	line := t.field.String()
	hints := t.usages(line)
	if cut := strings.LastIndex(line, " ") + 1; len(hints) > 0 && cut > 0 {
		var words []string
		for _, choice := range t.completions(line) {
			words = append(words, choice[cut:])
		}
		if len(words) > 0 {
			hints = append(hints, "Tab: "+strings.Join(words[:min(len(words), 8)], "  "))
		}
	}
	return hints
}
