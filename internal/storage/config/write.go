package config

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"

	"github.com/pelletier/go-toml/v2"

	"terrace.example/terrace/internal/text/files"
)

// WriteDefaults gives a world a commented file, unless it has one.
func WriteDefaults(dir string) error {
	path := filepath.Join(dir, fileName)
	if _, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	// Each setting is commented out, so that adding a line for it is never a duplicate.
	return files.WriteText(path, regexp.MustCompile(`(?m)^(\w)`).ReplaceAllString(string(template), "# $1"))
}

// Set saves one setting that is text, and leaves the rest of the file as it is.
func Set(dir, key, value string) error {
	path := filepath.Join(dir, fileName)
	if err := WriteDefaults(dir); err != nil {
		return err
	}
	text, err := files.ReadText(path, maxBytes)
	if err != nil {
		return err
	}
	line, err := toml.Marshal(map[string]string{key: value})
	if err != nil {
		return err
	}
	for _, start := range []string{"", "# "} {
		if at := regexp.MustCompile(`(?mi)^[ \t]*` + start + `["']?` + key + `["']?[ \t]*=.*\n?`).FindStringIndex(text); at != nil {
			return files.WriteText(path, text[:at[0]]+string(line)+text[at[1]:])
		}
	}
	return files.WriteText(path, string(line)+text)
}
