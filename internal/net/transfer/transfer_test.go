package transfer

import (
	"bytes"
	"testing"

	"terrace.example/terrace/protocol"
)

func TestBytesArriveWholeWithNoMoreThanAWindowOnTheirWay(t *testing.T) {
	for _, size := range []int{1, protocol.MaxPiece, Window*protocol.MaxPiece + 1, protocol.MaxClip} {
		out, in := Sender{ID: 7, Bytes: make([]byte, size)}, Receiver{}
		for i := range out.Bytes {
			out.Bytes[i] = byte(i % 251)
		}
		for onTheWay := out.After(0); len(onTheWay) > 0; {
			if len(onTheWay) > Window || in.Complete() {
				t.Fatalf("%d pieces are on their way after %d of %d bytes", len(onTheWay), len(in.Bytes), size)
			}
			receipt, err := in.Add(onTheWay[0])
			if err != nil || receipt.ID != out.ID {
				t.Fatalf("a piece is answered by %v, %v", receipt, err)
			}
			onTheWay = append(onTheWay[1:], out.After(receipt.Have)...)
		}
		if !in.Complete() || !bytes.Equal(in.Bytes, out.Bytes) {
			t.Errorf("%d of %d bytes came, or they differ", len(in.Bytes), size)
		}
	}
}

func TestReceiptThatIsRepeatedOrRunsAheadReleasesNoMoreThanAWindow(t *testing.T) {
	out := Sender{Bytes: make([]byte, protocol.MaxClip)}
	out.After(0)
	if again := out.After(0); len(again) > 0 {
		t.Errorf("a repeated receipt released %d pieces", len(again))
	}
	if ahead := out.After(protocol.MaxClip); len(ahead) != Window {
		t.Errorf("a receipt for everything released %d pieces", len(ahead))
	}
}

func TestPieceThatDoesNotFitThoseBeforeItIsRefused(t *testing.T) {
	for name, second := range map[string]*protocol.Piece{
		"empty":          {Total: 3},
		"of another sum": {Total: 4, Bytes: []byte{2}},
		"past the end":   {Total: 3, Bytes: []byte{2, 3, 4}},
		"past the limit": {Total: protocol.MaxClip + 1, Bytes: []byte{2}},
	} {
		var in Receiver
		if _, err := in.Add(&protocol.Piece{Total: 3, Bytes: []byte{1}}); err != nil {
			t.Fatal(err)
		}
		if _, err := in.Add(second); err == nil || len(in.Bytes) != 1 {
			t.Errorf("a piece that is %s gave %v, and left %v", name, err, in.Bytes)
		}
	}
}
