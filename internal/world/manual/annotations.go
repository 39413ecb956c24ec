package manual

import (
	"fmt"
	"slices"
	"strings"
)

// The functions that take an event's name and a function. Each gets a form for every event that it accepts.
const listener, veto = "on", "before"

// scopes is the words that the language server takes for a field's scope, unless a scope comes before them.
var scopes = []string{"public", "private", "protected", "package"}

// Annotations returns a file of definitions for the Lua language server.
func Annotations(library string, sections []Section) string {
	var file strings.Builder
	fmt.Fprintf(&file, "---@meta\n\n%s = {}\n", library)
	for _, s := range sections {
		for _, r := range s.Records {
			annotateRecord(&file, r)
		}
		for _, f := range s.Functions {
			if f.Name == listener || f.Name == veto {
				annotateEvents(&file, library, f, sections)
			} else {
				annotateFunction(&file, library, f)
			}
		}
	}
	return file.String()
}

func annotateRecord(file *strings.Builder, r *Record) {
	fmt.Fprintf(file, "\n---@class %s\n", r.Name)
	for _, f := range r.Fields {
		name := f.Name
		if !f.Required && !strings.HasPrefix(name, "[") {
			name += "?"
		}
		if slices.Contains(scopes, f.Name) {
			name = "public " + name
		}
		fmt.Fprintf(file, "---%s\n---@field %s %s\n", sentence(f.Means), name, f.Type)
	}
}

func annotateFunction(file *strings.Builder, library string, f Function) {
	fmt.Fprintf(file, "\n---%s\n", f.Does)
	if f.AtLoad {
		file.WriteString("---It works only while the mod loads.\n")
	}
	var names []string
	for _, p := range parameters(f.Takes) {
		fmt.Fprintf(file, "---@param %s %s\n", p.name, p.kind)
		names = append(names, strings.TrimSuffix(p.name, "?"))
	}
	for _, kind := range split(f.Gives) {
		fmt.Fprintf(file, "---@return %s\n", kind)
	}
	fmt.Fprintf(file, "function %s.%s(%s) end\n", library, f.Name, strings.Join(names, ", "))
}

// annotateEvents defines a function once for each event, so that the editor knows what the script's function gets.
func annotateEvents(file *strings.Builder, library string, f Function, sections []Section) {
	for _, s := range sections {
		for _, e := range s.Events {
			if f.Name == veto && !e.Refusable {
				continue
			}
			form := f
			form.Does = fmt.Sprintf("%s\n---`%s`: %s", f.Does, e.Name, sentence(e.When))
			form.Takes = fmt.Sprintf("event: %s, f: fun(%s): ...", OneOf(e.Name), e.Takes)
			annotateFunction(file, library, form)
		}
	}
}
