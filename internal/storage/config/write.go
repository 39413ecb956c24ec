package config

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"terrace.example/terrace/internal/text/files"
	"terrace.example/terrace/internal/text/tomledit"
)

// WriteDefaults gives a world a commented file, unless it has one.
func WriteDefaults(dir string) error {
	path := filepath.Join(dir, fileName)
	if _, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	// Each setting is commented out, so that adding a line for it is never a duplicate.
	var text strings.Builder
	for line := range strings.Lines(string(template)) {
		if strings.TrimSpace(line) != "" && !strings.HasPrefix(line, "#") {
			text.WriteString("# ")
		}
		text.WriteString(line)
	}
	return files.WriteText(path, text.String())
}

// Set saves one setting that is text, and leaves the rest of the file as it is.
func Set(dir, key, value string) error {
	path := filepath.Join(dir, fileName)
	if err := WriteDefaults(dir); err != nil {
		return err
	}
	file, err := tomledit.Read(path, maxBytes)
	if err != nil {
		return err
	}
	line, err := toml.Marshal(map[string]string{key: value})
	if err != nil {
		return err
	}
	_, quoted, _ := strings.Cut(strings.TrimSpace(string(line)), " = ")
	file.Uncomment(key)
	if err := file.Set("", key, quoted); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return file.Write(path)
}
