package console

import (
	"context"
	"fmt"
	"log/slog"
	"strings"

	"terrace.example/terrace/internal/text/names"
)

// logCommand writes a line for a command that has ended.
func (c *call) logCommand(o outcome) {
	name, text, refusal := plainName(c.line), c.line, ""
	if o.err != nil {
		refusal = o.err.Error()
	}
	switch words := strings.Fields(c.line); {
	case name == "msg" && o.err == nil && len(words) > 1:
		text = words[0] + " " + words[1] + " …"
	case isPrivate(name) && o.err != nil: // the refusal may quote a word that was not meant as a name
		text, refusal = words[0]+" …", "it was not delivered"
	case isPrivate(name) || c.row == nil && len(words) > 1: // what is unknown may be a mistyped msg
		text = words[0] + " …"
	}
	message, author := "a player typed a command", c.author()
	if c.by == nil {
		message, author = "the console ran a command", ":console"
	}
	attrs := []slog.Attr{slog.String("event", "command"), slog.String("name", author),
		slog.String("text", names.Printable(text))}
	if o.err != nil || c.by != nil {
		attrs = append(attrs, slog.String("refusal", names.Printable(refusal)))
	}
	if o.result != "" && !isPrivate(name) {
		attrs = append(attrs, slog.String("result", fmt.Sprintf("%.200s", names.Printable(o.result))))
	}
	if o.remark != "" {
		attrs = append(attrs, slog.String("remark", o.remark))
	}
	switch {
	case c.by == nil && name == "health" && o.err == nil: // a container asks all day
		c.Log.LogAttrs(context.Background(), slog.LevelDebug, message, attrs...)
	case c.by == nil && isStreamed(name):
		c.console.blockLog.Info(message, attrs...)
	default:
		c.Log.LogAttrs(context.Background(), slog.LevelInfo, message, attrs...)
	}
}

// isStreamed reports whether a script may send a command 25,000 times a second.
func isStreamed(name string) bool {
	return name == "setblock" || name == "getblock" || name == "getstate"
}

// isPrivate reports whether a command's text stays out of the log. Mods may have those names that we lack.
func isPrivate(name string) bool {
	switch name {
	case "msg", "reply", "r", "tell", "whisper", "w", "pm":
		return true
	}
	return false
}
