package manual

import "strings"

// parameter is one of a function's. The name of an optional one ends in a question mark.
type parameter struct{ name, kind string }

func parameters(takes string) (list []parameter) {
	for _, text := range split(takes) {
		name, kind, _ := strings.Cut(text, ": ")
		list = append(list, parameter{name, kind})
	}
	return list
}

// split cuts a list at the commas that are outside all brackets.
func split(list string) (entries []string) {
	for list != "" {
		end := indexOutside(list, ',')
		entries = append(entries, strings.TrimSpace(list[:end]))
		list = list[min(end+1, len(list)):]
	}
	return entries
}

// indexOutside returns the place of the first mark that is outside all brackets, or the text's length.
func indexOutside(text string, mark rune) int {
	depth := 0
	for i, r := range text {
		switch {
		case r == mark && depth == 0:
			return i
		case strings.ContainsRune("(<{[", r):
			depth++
		case strings.ContainsRune(")>}]", r):
			depth--
		}
	}
	return len(text)
}

// spelled returns parameters as a script has them, with each function's own after its name.
func spelled(takes string) string {
	var words []string
	for _, p := range parameters(takes) {
		if own, ok := parametersOf(p.kind); ok {
			name := strings.TrimSuffix(p.name, "?")
			p.name = name + own + p.name[len(name):]
		}
		words = append(words, p.name)
	}
	return strings.Join(words, ", ")
}

// parametersOf returns those of a type, in brackets, if it is a function's.
func parametersOf(kind string) (string, bool) {
	rest, ok := strings.CutPrefix(kind, "fun(")
	if !ok {
		return "", false
	}
	return "(" + spelled(rest[:indexOutside(rest, ')')]) + ")", true
}
