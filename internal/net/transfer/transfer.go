// Package transfer carries a clip in pieces, so few at a time that nothing else on their stream waits long.
//
//	out := transfer.Sender{ID: request, Bytes: clip}
//	var in transfer.Receiver
//	for _, piece := range out.After(0) {
//		receipt, err := in.Add(piece)
//		more := out.After(receipt.Have)
//	}
package transfer

import (
	"errors"
	"fmt"

	"terrace.example/terrace/protocol"
)

// Window is how many pieces may be on their way.
const Window = 4

// ErrTooLarge refuses a clip of more than [protocol.MaxClip] bytes.
var ErrTooLarge = fmt.Errorf("those blocks pack to more than the limit of %d MiB; take them in parts",
	protocol.MaxClip>>20)

// Sender is the end that has the bytes.
type Sender struct {
	ID    protocol.RequestID
	Bytes []byte
	sent  int
}

// After returns the pieces to send once the other end has so many bytes.
func (s *Sender) After(have uint32) (pieces []*protocol.Piece) {
	until := min(min(int(have), s.sent)+Window*protocol.MaxPiece, len(s.Bytes))
	for s.sent < until {
		end := min(s.sent+protocol.MaxPiece, until)
		pieces = append(pieces, &protocol.Piece{ID: s.ID, Total: uint32(len(s.Bytes)), Bytes: s.Bytes[s.sent:end]})
		s.sent = end
	}
	return pieces
}

// Receiver is the other end.
type Receiver struct {
	Bytes []byte
	total uint32
}

// Add takes the next piece, and returns its receipt.
func (r *Receiver) Add(piece *protocol.Piece) (*protocol.Receipt, error) {
	if len(r.Bytes) == 0 {
		r.total = piece.Total
	}
	switch {
	case piece.Total > protocol.MaxClip:
		return nil, ErrTooLarge
	case len(piece.Bytes) == 0 || piece.Total != r.total || len(r.Bytes)+len(piece.Bytes) > int(r.total):
		return nil, errors.New("the pieces of the copied blocks do not add up")
	}
	r.Bytes = append(r.Bytes, piece.Bytes...)
	return &protocol.Receipt{ID: piece.ID, Have: uint32(len(r.Bytes))}, nil
}

// Complete reports whether all the bytes have come.
func (r *Receiver) Complete() bool { return r.total > 0 && len(r.Bytes) == int(r.total) }
