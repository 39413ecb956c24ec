package luanti

import (
	"strconv"
	"strings"

	"terrace.example/terrace/internal/text/files"
)

// maxSettingsBytes bounds each of a world's text files.
const maxSettingsBytes = 1 << 20

// settings is the lines "NAME = VALUE" of one of Luanti's text files, apart from those inside a group.
type settings map[string]string

func readSettings(path string) (settings, error) {
	file, err := files.OpenOrdinary(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	text, err := files.Text(file, maxSettingsBytes)
	return parseSettings(text), err
}

// parseSettings passes over groups, which are in braces, and values of several lines, which are in triple quotes.
func parseSettings(text string) settings {
	const quotes = `"""`
	found := settings{}
	depth, quoted := 0, false
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		name, value, isSetting := strings.Cut(line, "=")
		name, value = strings.TrimSpace(name), strings.TrimSpace(value)
		switch {
		case quoted:
			quoted = line != quotes
		case line == "PlayerArgsEnd": // a player's items follow
			return found
		case line == "}":
			depth = max(depth-1, 0)
		case !isSetting || strings.HasPrefix(line, "#"):
		case value == quotes:
			quoted = true
		case value == "{":
			depth++
		case depth == 0:
			found[name] = value
		}
	}
	return found
}

// flag returns a setting that is true or false, in any of the ways that Luanti lets those be written.
func (s settings) flag(name string, otherwise bool) bool {
	value, ok := s[name]
	if !ok {
		return otherwise
	}
	if number, err := strconv.Atoi(value); err == nil {
		return number != 0
	}
	value = strings.ToLower(value)
	return value == "true" || value == "yes" || value == "y"
}

// vector returns a setting such as "(1.5, 2, -3)", whose brackets may be left out.
func (s settings) vector(name string) (v [3]float64, ok bool) {
	words := strings.FieldsFunc(s[name], func(r rune) bool { return strings.ContainsRune("(), \t", r) })
	if len(words) != len(v) {
		return v, false
	}
	for i, word := range words {
		number, err := strconv.ParseFloat(word, 64)
		if err != nil {
			return v, false
		}
		v[i] = number
	}
	return v, true
}
