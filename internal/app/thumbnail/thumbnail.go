// Package thumbnail is the small picture of a world that the list of worlds shows.
//
//	err := thumbnail.Save(dir, view)
//	picture, err := thumbnail.Of(ctx, rt, dir)
//
// It is the view that was last saved in the world's folder, or else a map. All of it waits for the disk.
package thumbnail

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"
	"os"
	"path/filepath"

	"golang.org/x/image/draw"

	"terrace.example/terrace/internal/text/files"
	"terrace.example/terrace/runtime"
)

// File is the picture's name in a world's folder.
const File = "picture.png"

// Width and Height are a thumbnail's size in pixels. That is about what a 4K display shows it at.
const (
	Width  = 384
	Height = 216
)

// A file is ignored if it has more than maxBytes, or more than maxEdge pixels along an edge.
const maxBytes, maxEdge = 4 << 20, 2048

// Save keeps the middle of a view as the picture of the world in a folder.
func Save(dir string, view image.Image) error {
	path := filepath.Join(dir, File)
	var err error
	if info, missing := os.Lstat(path); missing == nil && !info.Mode().IsRegular() {
		err = os.Remove(path) // a world that came from someone else may have a link to any file
	}
	if err == nil {
		err = files.Replace(path, 0o600, func(w io.Writer) error { return png.Encode(w, fit(view)) })
	}
	if err != nil {
		return fmt.Errorf("cannot save the world's picture: %w", err)
	}
	return nil
}

// Of returns the picture of the world in a folder. If that is missing or bad, it draws a map.
func Of(ctx context.Context, rt *runtime.Runtime, dir string) (image.Image, error) {
	if view, err := read(filepath.Join(dir, File)); err == nil {
		return fit(view), nil
	}
	return drawMap(ctx, rt, dir)
}

func read(path string) (image.Image, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() { // opening a pipe would wait for ever
		return nil, errors.New("it is not a file")
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(io.LimitReader(file, maxBytes))
	if err := errors.Join(err, file.Close()); err != nil {
		return nil, err
	}
	size, err := png.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	if max(size.Width, size.Height) > maxEdge {
		return nil, errors.New("it is too large")
	}
	return png.Decode(bytes.NewReader(data))
}

// fit returns as much of the middle of a picture as has a thumbnail's shape, at a thumbnail's size.
func fit(picture image.Image) image.Image {
	all := picture.Bounds()
	size := image.Pt(min(all.Dx(), max(all.Dy()*Width/Height, 1)), min(all.Dy(), max(all.Dx()*Height/Width, 1)))
	middle := image.Rectangle{Max: size}.Add(all.Min).Add(all.Size().Sub(size).Div(2))
	small := image.NewRGBA(image.Rect(0, 0, Width, Height))
	draw.BiLinear.Scale(small, small.Rect, picture, middle, draw.Src, nil)
	return small
}
