package protocol

import "terrace.example/terrace/internal/text/names"

// MaxName is the most characters in a player's name.
const MaxName = names.MaxName

// CheckName returns a player's name in its composed form, or an error that gives the rule.
func CheckName(name string) (string, error) { return names.Check(name) }

// Account returns what all spellings of a name have in common.
func Account(name string) string { return names.Account(name) }

// Printable makes text safe to show on one line and to send: whatever could move a cursor or
// reorder a line becomes a space, and it is cut to [MaxText] bytes.
func Printable(text string) string { return names.Printable(text) }
