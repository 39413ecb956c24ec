//go:build !js

package hud

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"terrace.example/terrace/internal/app/builds"
	"terrace.example/terrace/internal/app/screen"
	"terrace.example/terrace/internal/app/ui"
	"terrace.example/terrace/internal/text/files"
	"terrace.example/terrace/internal/text/names"
	"terrace.example/terrace/internal/world/clip"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

const (
	pathBox = "path"
	maxPath = 1024
)

func (p *play) drawFileButtons(row ui.Rect, selected bool) {
	if p.ui.Button(row.Part(0, 2), "Save as a file…", enabledIf(selected)) {
		p.showSaving()
	}
	if p.ui.Button(row.Part(1, 2), "Paste a file…", ui.Plain) {
		p.showFiles()
	}
}

// resolve returns the path that a person means, which counts from a folder unless it is absolute.
func resolve(folder, typed string) string {
	path := files.Expand(strings.Trim(strings.TrimSpace(typed), `"'`))
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(folder, path)
}

// shortPath returns a path as it is shown, with ~ for the player's home.
func shortPath(path string) string {
	home := files.Expand("~") + string(filepath.Separator)
	if rest, ok := strings.CutPrefix(path, home); ok {
		path = filepath.Join("~", rest)
	}
	return names.Printable(path)
}

// readFile puts a file on the clipboard in the background. Done is told whether it could.
func (p *play) readFile(path string, done func(error)) {
	if !p.mayFill() {
		done(errMayNotFill)
		return
	}
	var note string
	known := p.state.Catalogue
	open := func() (opened *clip.Clip, err error) {
		opened, note, err = builds.Open(path, known, p.config.Builds)
		return opened, err
	}
	p.notify("")
	p.load(names.Printable(filepath.Base(path)), open, func(err error) {
		if err == nil && note != "" {
			p.chat.Add(protocol.Chat{Text: names.Printable(note)})
		}
		done(err)
	})
}

// pasteDropped shows the ghost of a file that has been dropped on the window.
func (p *play) pasteDropped(path string) {
	p.deck.Clear() // such as the menu, which opened when the file was picked up in another window
	p.readFile(path, func(err error) {
		p.deck.Warn(err)
		if err == nil {
			p.startPaste()
		}
	})
}

// fileChooser is the screen on which a build is opened.
type fileChooser struct {
	*play
	typed   ui.Field
	entries []builds.Entry
	// listed is the folder that the entries are of.
	listed string
	scroll ui.Scroll
	err    error
}

func (p *play) showFiles() {
	c := &fileChooser{play: p, typed: ui.Field{Hint: "Type to search, or enter a path", Limit: maxPath}}
	c.browse(cmp.Or(p.folder, p.config.Builds))
	p.deck.Push(&screen.Screen{Focus: pathBox, Draw: c.draw})
}

func (c *fileChooser) browse(folder string) {
	c.folder, c.entries, c.scroll, c.err = folder, nil, 0, nil
	c.typed.Set("")
	c.deck.Background(func() func() {
		if folder == c.config.Builds {
			_ = os.MkdirAll(folder, 0o750) // so that files can be put there; if this fails, it is listed as empty
		}
		entries, err := builds.List(folder)
		return func() {
			if c.folder == folder {
				c.entries, c.listed = entries, folder
				c.err = cmp.Or(err, c.err) // a file may have failed to open meanwhile
			}
		}
	})
}

// open goes into a folder, or pastes a file.
func (c *fileChooser) open(path string) {
	chooser := c.deck.Top()
	c.err = nil
	c.deck.Background(func() func() {
		info, err := os.Stat(path)
		return func() {
			switch {
			case c.deck.Top() != chooser:
			case err != nil:
				c.err = fmt.Errorf("cannot open %s: %w", shortPath(path), errors.Unwrap(err))
			case info.IsDir():
				c.browse(path)
			default:
				c.read(path)
			}
		}
	})
}

// read shows a file's ghost. The screen stays until then, so that it can say what is wrong with the file.
func (c *fileChooser) read(path string) {
	chooser := c.deck.Top()
	c.readFile(path, func(err error) {
		switch {
		case c.deck.Top() != chooser:
		case err != nil:
			c.err = err
		default:
			c.deck.Clear()
			c.startPaste()
		}
	})
}

func (c *fileChooser) draw() {
	u := c.ui
	body, foot := c.deck.Page("Paste a file", screen.Wide, 380)
	if u.Event().Kind == ui.Typed {
		u.Focus(pathBox)
	}
	before := c.typed.String()
	entered := u.Field(pathBox, body.CutTop(ui.Line, ui.Gap), &c.typed)
	if c.typed.String() != before {
		c.err = nil
	}
	typed := strings.TrimSpace(c.typed.String())
	shown := slices.DeleteFunc(slices.Clone(c.entries), func(e builds.Entry) bool {
		return !strings.Contains(strings.ToLower(e.Name), strings.ToLower(typed))
	})
	switch {
	case !entered || typed == "":
	case len(shown) > 0 && !slices.ContainsFunc(shown, func(e builds.Entry) bool { return e.Name == typed }):
		c.open(filepath.Join(c.folder, shown[0].Name))
	default:
		c.open(resolve(c.folder, typed))
	}
	c.drawPlace(body.CutTop(30, ui.Gap))
	if c.err != nil {
		text, style := screen.Sentence(c.err), ui.Note.In(ui.Alarm)
		room := body.CutBottom(min(u.Height(text, body.W, style), body.H/2), ui.Gap)
		u.Paragraph(&room, text, style)
	}
	c.drawEntries(body, shown, typed)
	c.deck.Back(foot.CutRight(140, ui.Gap), "Back")
	u.Text(foot, either(c.clipboard.loading, "Reading the file…", "You can also drop a file on the window."), ui.Note)
}

func (c *fileChooser) drawPlace(r ui.Rect) {
	u := c.ui
	if u.Button(r.CutRight(60, ui.Gap), "Up", enabledIf(filepath.Dir(c.folder) != c.folder)) {
		c.browse(filepath.Dir(c.folder))
	}
	if u.Button(r.CutRight(110, ui.Gap), "My builds", enabledIf(c.folder != c.config.Builds)) {
		c.browse(c.config.Builds)
	}
	u.Text(r, shortPath(c.folder), ui.Note)
}

func (c *fileChooser) drawEntries(r ui.Rect, shown []builds.Entry, typed string) {
	const pitch = 34
	u := c.ui
	switch {
	case len(shown) > 0 || c.err != nil || c.listed != c.folder:
	case typed != "":
		c.deck.Empty(r, "Enter opens that file or folder.")
	default:
		c.deck.Empty(r, "There are no builds here. Terrace reads "+strings.Join(builds.Endings, ", ")+".")
	}
	u.List("files", r, &c.scroll, float32(len(shown))*pitch, func(content ui.Rect) {
		for _, entry := range shown {
			row := content.CutTop(pitch-3, 3)
			if !u.Shows(row.Inset(0, -pitch)) { // the keyboard can go on to the rows just out of sight
				continue
			}
			if u.NamedButton(entry.Name, row, "", ui.Quiet) {
				c.open(filepath.Join(c.folder, entry.Name))
			}
			row = row.Inset(12, 0)
			size := either(entry.IsFolder, "folder", fileSize(entry.Bytes))
			u.Text(row.CutRight(90, ui.Gap), size, ui.Note.At(ui.Right))
			u.Text(row, names.Printable(entry.Name), ui.Body)
		}
	})
}

func fileSize(bytes int64) string {
	if bytes < 1e6 {
		return fmt.Sprint((bytes+999)/1000, " kB")
	}
	return fmt.Sprintf("%.1f MB", float64(bytes)/1e6)
}

// saving is the screen on which the selection gets a file's name.
type saving struct {
	*play
	box    terrain.Box
	name   ui.Field
	format int
	busy   bool
	err    error
}

func (p *play) showSaving() {
	box, ok := p.selected("save")
	if !ok {
		p.deck.Clear()
		return
	}
	s := &saving{play: p, box: box, name: ui.Field{Hint: "A name, or a whole path", Limit: maxPath}}
	p.deck.Push(&screen.Screen{Focus: pathBox, Draw: s.draw})
}

func (s *saving) target() builds.Target {
	return builds.Formats[s.format].For(resolve(s.config.Builds, s.name.String()))
}

func (s *saving) draw() {
	u := s.ui
	body, foot := s.deck.Page("Save "+clip.SizeOf(s.box).String()+" blocks", screen.Wide, 2*screen.LabelledHeight+44)
	if u.Event().Kind == ui.Typed {
		s.err = nil
	}
	entered := u.Field(pathBox, s.deck.Labelled(&body, "Name"), &s.name)
	labels := make([]string, len(builds.Formats))
	for i, format := range builds.Formats {
		labels[i] = format.Label
	}
	u.Choice(s.deck.Labelled(&body, "For"), &s.format, labels...)
	named := strings.TrimSpace(s.name.String()) != ""
	switch {
	case s.err != nil:
		u.Paragraph(&body, screen.Sentence(s.err), ui.Note.In(ui.Alarm))
	case named:
		u.Paragraph(&body, shortPath(s.target().Path), ui.Note)
	default:
		u.Paragraph(&body, "It goes in "+shortPath(s.config.Builds), ui.Note)
	}
	s.deck.Back(foot.Part(0, 2), "Cancel")
	possible := named && !s.busy
	if u.Button(foot.Part(1, 2), either(s.busy, "Saving…", "Save"), screen.PrimaryIf(possible)) || entered && possible {
		s.check(s.target())
	}
}

// check saves, but asks first if that would replace a file.
func (s *saving) check(file builds.Target) {
	s.busy = true
	page := s.deck.Top()
	s.deck.Background(func() func() {
		_, absent := os.Stat(file.Path)
		return func() {
			s.busy = false
			switch {
			case s.deck.Top() != page:
			case absent != nil:
				s.save(file)
			default:
				text := shortPath(file.Path) + " exists already."
				s.deck.Confirm("Replace the file?", text, "Replace", func() { s.save(file) })
			}
		}
	})
}

func (s *saving) save(file builds.Target) {
	s.busy = true
	page := s.deck.Top()
	s.deck.Background(func() func() {
		approximated := 0
		copied, err := s.fetch(s.box)
		if err == nil {
			approximated, err = file.Save(copied)
		}
		return func() {
			s.busy, s.err = false, err
			switch onPage := s.deck.Top() == page; {
			case err == nil:
				if onPage {
					s.deck.Clear()
				}
				s.deck.Tell("Saved " + shortPath(file.Path))
				s.noteApproximated(approximated)
			case !onPage:
				s.deck.Warn(err)
			}
		}
	})
}

func (s *saving) noteApproximated(blocks int) {
	if blocks > 0 {
		const text = "The other game will show the nearest that it has for %s of the blocks."
		s.chat.Add(protocol.Chat{Text: fmt.Sprintf(text, screen.Grouped(int64(blocks)))})
	}
}
