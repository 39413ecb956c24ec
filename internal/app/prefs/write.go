package prefs

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"terrace.example/terrace/internal/text/files"
)

const preface = "# Terrace's settings. Change them in the game or here; your comments are kept.\n"

// Save writes whatever differs between before and after into a file, and leaves the rest of it as
// it is now. A new file lists every setting.
func Save(path string, before, after Prefs) error {
	text, err := readText(path)
	if err == nil {
		if text == "" {
			text = fresh()
		}
		err = writeWhole(path, change(text, before, after))
	}
	if err != nil {
		return fmt.Errorf("cannot save the settings: %w", err)
	}
	return nil
}

func fresh() string {
	text, table := preface, ""
	for _, s := range new(Default()).settings() {
		if s.table != table {
			text, table = text+"\n["+s.table+"]\n", s.table
		}
		text += s.name + " = " + s.toml + "\n"
	}
	return text
}

func change(text string, before, after Prefs) string {
	if !strings.HasSuffix(text, "\n") {
		text += "\n"
	}
	lines, old := split(text), before.settings()
	for i, s := range after.settings() {
		if s.toml != old[i].toml {
			lines = put(lines, s)
		}
	}
	var out strings.Builder
	for _, l := range lines {
		out.WriteString(l.text)
	}
	return out.String()
}

// put rewrites the last line of a setting, which is the one that counts, or adds one to its table.
func put(lines []line, s setting) []line {
	name, end := fullName(s.table, s.name), -1
	for i, l := range slices.Backward(lines) {
		if l.name == name {
			lines[i].text = strings.TrimPrefix(name, l.within+".") + " = " + s.toml + comment(l.text) + "\n"
			return lines
		}
		if end < 0 && l.within == s.table && strings.TrimSpace(l.text) != "" {
			end = i
		}
	}
	if end < 0 && s.table != "" {
		end, lines = len(lines), append(lines, line{text: "[" + s.table + "]\n", within: s.table})
	}
	return slices.Insert(lines, end+1, line{text: s.name + " = " + s.toml + "\n", within: s.table, name: name})
}

// comment returns that at the end of a line which can be read, with a space before it.
func comment(text string) string {
	for i, r := range text {
		if r != '#' {
			continue
		}
		if _, _, err := assignment(text[:i]); err == nil {
			return " " + strings.TrimRight(text[i:], "\r\n")
		}
	}
	return ""
}

// writeWhole replaces a file, and makes its folder if need be.
func writeWhole(path, text string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return files.WriteText(path, text)
}
