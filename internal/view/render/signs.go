package render

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"terrace.example/terrace/internal/view/lettering"
	"terrace.example/terrace/internal/view/models"
	"terrace.example/terrace/internal/view/typeset"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

const (
	// maxSheets is how many different texts a frame shows. They take 8 MB, from when the first sign is seen.
	maxSheets = 128
	// bytesPerFrame bounds the text that one frame paints, though it always takes one side.
	bytesPerFrame = 100
	// Text fades out over the last fadeMetres of readingMetres.
	readingMetres, fadeMetres = 30, 6
)

// signs letters the signs in view. Each text is painted once, on a layer of an array of textures.
type signs struct {
	gl     GL
	sketch models.Sketch
	sheets []sheet
	byText map[string]int
	frame  uint64
	// allowance is what is left of this frame's bytesPerFrame.
	allowance int
}

type sheet struct {
	text string
	// frame is the last that showed it.
	frame uint64
}

// compose sketches the text that a camera sees. The signs come nearest first, so the nearest have the sheets.
func (s *signs) compose(near []protocol.Sign, cam *camera, w models.World, setter *typeset.Setter) {
	half := mgl32.Vec3{0.5, 0.5, 0.5}
	s.frame++
	s.allowance = bytesPerFrame
	s.sketch.Begin(cam.eye)
	for _, sign := range near {
		corner := cam.relative(models.Corner(sign.At))
		strength := min((readingMetres-corner.Add(half).Len())/fadeMetres, 1)
		if strength <= 0 || !cam.sees(corner.Add(half), half) {
			continue
		}
		block := w.Block(sign.At)
		if !block.Has(terrain.Writable) {
			continue
		}
		board := lettering.BoardOf(block, corner.Mul(-1))
		text := sign.Front
		if board.Back {
			text = sign.Back
		}
		if number, ok := s.sheetFor(text, setter); ok {
			s.sketch.Lettering(sign.At, &board, number, strength, w)
		}
	}
}

// sheetFor returns the number of the sheet that has a text, unless that has to wait for a later frame.
func (s *signs) sheetFor(text string, setter *typeset.Setter) (number int, ok bool) {
	number, ok = s.byText[text]
	if !ok {
		if text == "" || s.allowance <= 0 {
			return 0, false
		}
		number = s.spareSheet()
		if number < 0 {
			return 0, false
		}
		s.allowance -= len(text)
		if !lettering.Ready(setter, text) {
			return 0, false
		}
		s.paint(number, text, setter)
	}
	s.sheets[number].frame = s.frame
	return number, true
}

// spareSheet returns the one that has been unused for longest, or −1 if this frame has used them all.
func (s *signs) spareSheet() int {
	if s.sheets == nil {
		s.sheets, s.byText = make([]sheet, maxSheets), map[string]int{}
		newTexture(s.gl, unitSheets, glTexture2DArray, glLinear, glLinear)
		s.gl.TexImage3D(0, red8, lettering.Edge, lettering.Edge, maxSheets, nil)
	}
	oldest := slices.MinFunc(s.sheets, func(a, b sheet) int { return cmp.Compare(a.frame, b.frame) })
	if oldest.frame == s.frame {
		return -1
	}
	return slices.Index(s.sheets, oldest)
}

func (s *signs) paint(number int, text string, setter *typeset.Setter) {
	delete(s.byText, s.sheets[number].text)
	s.sheets[number].text = text
	s.byText[text] = number
	s.gl.ActiveTexture(unitSheets)
	s.gl.TexSubImage3D(number, red8, lettering.Edge, lettering.Paint(setter, text).Pix)
}
