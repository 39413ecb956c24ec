package manual

import (
	"fmt"
	"strings"
)

// Reference returns some sections as Markdown, with headings from the second level down. Library is the name of the
// table that holds the functions.
func Reference(library string, sections []Section) string {
	var page strings.Builder
	for _, s := range sections {
		anchor := strings.NewReplacer(" ", "-", ",", "").Replace(strings.ToLower(s.Title))
		fmt.Fprintf(&page, "- [%s](#%s)\n", s.Title, anchor)
	}
	page.WriteString("\n")
	for _, s := range sections {
		fmt.Fprintf(&page, "## %s\n\n", s.Title)
		if s.Text != "" {
			fmt.Fprintf(&page, "%s\n\n", s.Text)
		}
		writeTable(&page, []string{"function", "what it does"}, s.Functions, func(f Function) []string {
			return []string{signature(library, f), f.Does}
		})
		writeTable(&page, []string{"event", "the function gets", "when", "`before`"}, s.Events, eventRow)
		for _, r := range s.Records {
			fmt.Fprintf(&page, "### %s\n\n", r.Name)
			writeTable(&page, []string{"field", "type", "meaning"}, r.Fields, fieldRow)
		}
	}
	return strings.TrimSuffix(page.String(), "\n")
}

func signature(library string, f Function) string {
	text := fmt.Sprintf("`%s.%s(%s)`", library, f.Name, spelled(f.Takes))
	if f.AtLoad {
		text += " †"
	}
	return text
}

func eventRow(e Event) []string {
	row := []string{"`" + e.Name + "`", spelled(e.Takes), sentence(e.When), "no"}
	if e.Refusable {
		row[3] = "yes"
	}
	return row
}

func fieldRow(f Field) []string {
	name := "`" + f.Name + "`"
	if f.Required {
		name = "**" + name + "**"
	}
	kind := strings.NewReplacer(`"|"`, "`, `", "|", " or ", `"`, "`", "<", "&lt;").Replace(f.Type)
	if own, ok := parametersOf(f.Type); ok {
		kind = "`function" + own + "`"
	}
	return []string{name, kind, sentence(f.Means)}
}

// sentence starts a text with a capital, and ends it with a full stop.
func sentence(text string) string {
	return strings.ToUpper(text[:1]) + strings.TrimSuffix(text[1:], ".") + "."
}

// writeTable writes nothing if there are no entries.
func writeTable[Entry Function | Event | Field](
	page *strings.Builder, heads []string, entries []Entry, row func(Entry) []string,
) {
	if len(entries) == 0 {
		return
	}
	writeRow(page, heads)
	fmt.Fprintf(page, "|%s\n", strings.Repeat("---|", len(heads)))
	for _, entry := range entries {
		writeRow(page, row(entry))
	}
	page.WriteString("\n")
}

func writeRow(page *strings.Builder, cells []string) {
	for _, cell := range cells {
		fmt.Fprintf(page, "| %s ", strings.ReplaceAll(cell, "|", `\|`))
	}
	page.WriteString("|\n")
}
