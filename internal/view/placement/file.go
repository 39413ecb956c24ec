package placement

import (
	"fmt"
	"image"
	"os"
	"path/filepath"

	"terrace.example/terrace/internal/text/files"
)

// Place is where a window was. While it is maximised, its bounds are those that it goes back to.
type Place struct {
	Bounds    image.Rectangle
	Maximised bool
}

const (
	// line is the whole of a file, and maxBytes is far more than it takes.
	line     = "%dx%d at %d,%d maximised %t\n"
	maxBytes = 1 << 10
)

// Load returns the place in a file. If the file is missing or damaged, that is the zero place.
func Load(path string) Place {
	text, err := files.ReadText(path, maxBytes)
	if err != nil {
		return Place{}
	}
	var width, height, x, y int32
	var maximised bool
	if _, err := fmt.Sscanf(text, line, &width, &height, &x, &y, &maximised); err != nil {
		return Place{}
	}
	bounds := image.Rectangle{Max: image.Pt(int(width), int(height))}.Add(image.Pt(int(x), int(y)))
	return Place{Bounds: bounds, Maximised: maximised}
}

// Save writes a place to a file.
func Save(path string, p Place) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	b := p.Bounds
	return files.WriteText(path, fmt.Sprintf(line, b.Dx(), b.Dy(), b.Min.X, b.Min.Y, p.Maximised))
}
