package protocol

import "terrace.example/terrace/terrain"

// MaxSigns is the most places in one [ReadSigns].
const MaxSigns = 16

// Sign is what is written on a block that is [terrain.Writable]. Its front is the way that the block faces.
// A newline parts the lines of a side.
type Sign struct {
	At          terrain.BlockPos
	Front, Back string
}

// WriteSign replaces the text on one side of a sign. It is answered once that is on disk.
type WriteSign struct {
	ID   RequestID
	At   terrain.BlockPos
	Back bool
	Text string
}

func (m *WriteSign) fields(c *codec) {
	unsigned(c, "id", &m.ID)
	blockPos(c, &m.At)
	c.flag("back", &m.Back)
	c.text("text", &m.Text)
}

// ReadSigns asks what is saved for the signs at some places. Unless it is refused, [Signs] comes before its answer.
type ReadSigns struct {
	ID RequestID
	At []terrain.BlockPos
}

func (m *ReadSigns) fields(c *codec) {
	unsigned(c, "id", &m.ID)
	list(c, "at", &m.At, MaxSigns, blockPos)
}

// Signs has an entry for each place of a [ReadSigns]. Where there is no sign, it is blank.
type Signs struct {
	ID   RequestID
	Read []Sign
}

func (m *Signs) fields(c *codec) {
	unsigned(c, "id", &m.ID)
	list(c, "read", &m.Read, MaxSigns, func(c *codec, sign *Sign) {
		blockPos(c, &sign.At)
		c.text("front", &sign.Front)
		c.text("back", &sign.Back)
	})
}

// SignsChanged tells a client that follows a cell that other text has been saved for some sign in it.
type SignsChanged struct{ Cell terrain.CellPos }

func (m *SignsChanged) fields(c *codec) { cellPos(c, &m.Cell) }
