// Package manual describes a Lua API as data, and writes that as a reference page and as annotations for the Lua
// language server.
//
//	page := manual.Reference("terrace", sections)
//	annotations := manual.Annotations("terrace", sections)
//
// Types are written as that server reads them, such as "string?", "Field[]" or "fun(player: string): boolean".
// Texts are Markdown.
package manual

import "strings"

// Section is one subject of an API.
type Section struct {
	Title string
	// Text is the paragraphs that come before the tables.
	Text      string
	Functions []Function
	Records   []*Record
	Events    []Event
}

// Function is one that scripts may call.
type Function struct {
	Name string
	// Takes is its parameters, such as "item: string, count?: integer", and Gives the types of its results.
	Takes, Gives string
	// Does is a sentence or two that start with a verb.
	Does string
	// AtLoad is set if it works only while a script loads.
	AtLoad bool
}

// Record is a table with named fields, which a function takes or gives.
type Record struct {
	// Name is that of its type, with a capital.
	Name   string
	Fields []Field
}

// Field is one of a record's.
type Field struct {
	Name, Type, Means string
	Required          bool
}

// Names returns those of a record's fields.
func (r *Record) Names() []string {
	names := make([]string, len(r.Fields))
	for i, field := range r.Fields {
		names[i] = field.Name
	}
	return names
}

// Event is something that a script may be told of.
type Event struct {
	Name string
	// Takes is the parameters of the script's function.
	Takes string
	// When says when it happens.
	When string
	// Refusable is set if a script may also be asked before it happens.
	Refusable bool
}

// OneOf returns the type of a string that is one of some words.
func OneOf(words ...string) string {
	return `"` + strings.Join(words, `"|"`) + `"`
}
