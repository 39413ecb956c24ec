package protocol

import "terrace.example/terrace/terrain"

// The limits of a clip: a box of blocks as it travels. docs/protocol.md describes its bytes.
const (
	// MaxClip is the most bytes in one.
	MaxClip = 8 << 20
	// MaxPiece is the most bytes in one [Piece] of it.
	MaxPiece = 15 << 10
)

// Copy asks for a clip of a box. The server sends it in pieces, and answers once the client has them all.
type Copy struct {
	ID  RequestID
	Box terrain.Box
}

func (m *Copy) fields(c *codec) {
	unsigned(c, "id", &m.ID)
	box(c, &m.Box)
}

// Paste asks to put a clip of a box's size in that box. If the server allows that, it sends a [Receipt] for no
// bytes, and the client sends the clip in pieces. It is answered once the blocks are on disk.
type Paste struct {
	ID  RequestID
	Box terrain.Box
	// Air lets the clip's air clear the world's blocks.
	Air bool
}

func (m *Paste) fields(c *codec) {
	unsigned(c, "id", &m.ID)
	box(c, &m.Box)
	c.flag("air", &m.Air)
}

// box is two corners, the lowest first.
func box(c *codec, b *terrain.Box) {
	corners := [...]*int32{&b.Min.X, &b.Min.Y, &b.Min.Z, &b.Max.X, &b.Max.Y, &b.Max.Z}
	for i, name := range [...]string{"min_x", "min_y", "min_z", "max_x", "max_y", "max_z"} {
		signed(c, name, corners[i])
	}
}

// Piece is the next bytes of the clip of a [Copy] or a [Paste], which has Total in all.
type Piece struct {
	ID    RequestID
	Total uint32
	Bytes []byte
}

func (m *Piece) fields(c *codec) {
	unsigned(c, "id", &m.ID)
	unsigned(c, "total", &m.Total)
	c.bytes("bytes", &m.Bytes, MaxPiece)
}

// Receipt answers each [Piece] with how many bytes have come so far. At most four pieces may be unanswered.
type Receipt struct {
	ID   RequestID
	Have uint32
}

func (m *Receipt) fields(c *codec) {
	unsigned(c, "id", &m.ID)
	unsigned(c, "have", &m.Have)
}
