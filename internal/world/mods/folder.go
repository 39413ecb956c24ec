package mods

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"terrace.example/terrace/internal/text/files"
	"terrace.example/terrace/internal/world/manifest"
)

// mediaKinds is the files of models, structures and sounds. A folder may hold some that its scripts never name, so one
// that cannot be read is a fault only when it is asked for.
var mediaKinds = []string{".vox", ".schem", ".mts", ".wav", ".ogg"}

// folderReader fills a source from the mod's folder.
type folderReader struct {
	source *Source
	dir    fs.FS
	// These count what has been read.
	coreFiles, coreBytes, mediaFiles, mediaBytes int
	// nearInit is the first file whose name is like init.lua.
	nearInit string
}

func (s *Source) readFiles(dir fs.FS) error {
	r := folderReader{source: s, dir: dir}
	err := fs.WalkDir(dir, ".", r.visit)
	switch _, found := s.Files["init.lua"]; {
	case err != nil || found:
		return err
	case r.nearInit != "":
		return fmt.Errorf("it has no init.lua; did you mean %s? Rename or move that", r.nearInit)
	}
	return errors.New("it has no init.lua")
}

func (r *folderReader) visit(name string, entry fs.DirEntry, err error) error {
	if err != nil || name == "." {
		return err
	}
	if strings.HasPrefix(strings.ToLower(entry.Name()), "init.") {
		r.nearInit = cmp.Or(r.nearInit, name)
	}
	switch kind := strings.ToLower(path.Ext(name)); {
	case hidden(entry.Name()) && entry.IsDir():
		return fs.SkipDir
	case hidden(entry.Name()), entry.IsDir():
	case kind == ".lua", kind == ".png":
		return r.readCore(name)
	case strings.EqualFold(name, manifest.File):
		return r.readManifest(name)
	case slices.Contains(mediaKinds, kind):
		r.readMedia(name)
	}
	return nil
}

// readCore reads a script or a picture.
func (r *folderReader) readCore(name string) error {
	content, err := readFile(r.dir, name, maxModFolder-r.coreBytes)
	if err != nil {
		return err
	}
	r.coreFiles++
	r.coreBytes += len(content)
	if r.coreBytes > maxModFolder || r.coreFiles > maxFiles {
		return fmt.Errorf("its scripts and pictures pass the limit of %d files or %d MiB", maxFiles, maxModFolder>>20)
	}
	if isScript(name) {
		content, err = decode(name, content)
	}
	r.source.Files[name] = content
	return err
}

func (r *folderReader) readManifest(name string) error {
	content, err := readFile(r.dir, name, 2*manifest.MaxBytes) // it may be in UTF-16
	if err != nil {
		return err
	}
	text, err := files.Text(strings.NewReader(content), manifest.MaxBytes)
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	r.source.Manifest, err = manifest.Parse(text)
	return err
}

func (r *folderReader) readMedia(name string) {
	r.mediaFiles++
	if r.mediaFiles > maxFiles {
		return
	}
	content, err := readFile(r.dir, name, maxMedia-r.mediaBytes)
	if err == nil && r.mediaBytes+len(content) > maxMedia {
		err = fmt.Errorf("with it, the mod's models, structures and sounds pass the limit of %d MiB", maxMedia>>20)
	}
	if err != nil {
		r.source.Unread[name] = err.Error()
		return
	}
	r.mediaBytes += len(content)
	r.source.Files[name] = content
}

// hidden reports whether a name is one that tools leave behind, or that a person has set aside.
func hidden(name string) bool { return name[0] == '.' || name == "__MACOSX" }

// readFile reads at most limit + 1 bytes, so that the caller can tell a file that is too long.
func readFile(dir fs.FS, name string, limit int) (string, error) {
	// Opening a pipe would wait for ever.
	if info, err := fs.Stat(dir, name); err != nil {
		return "", err
	} else if !info.Mode().IsRegular() {
		return "", fmt.Errorf("%s is not an ordinary file", name)
	}
	file, err := dir.Open(name)
	if err != nil {
		return "", err
	}
	content, err := io.ReadAll(io.LimitReader(file, int64(limit)+1))
	return string(content), errors.Join(err, file.Close())
}

// decode undoes what editors do to text: a byte-order mark, UTF-16, and their own line ends.
func decode(name, content string) (string, error) {
	text, err := files.Text(strings.NewReader(content), maxScript)
	if err != nil {
		return "", fmt.Errorf("%s: %w; split it, and use require", name, err)
	}
	for i, line := range strings.Split(text, "\n") {
		if !utf8.ValidString(line) || strings.ContainsRune(line, 0) {
			return "", fmt.Errorf("%s:%d: this line is not UTF-8; save the file as UTF-8", name, i+1)
		}
	}
	if strings.HasPrefix(text, "#!") {
		text = "--" + text
	}
	return text, nil
}
