package contents

import (
	"bytes"
	"testing"
)

func FuzzMemo(f *testing.F) {
	f.Add([]byte("terrace:barrel\x00s\x01\x00"))
	f.Add([]byte("stone"))
	f.Fuzz(func(t *testing.T, saved []byte) {
		if memo := DecodeMemo(saved); memo.Value != nil && !bytes.Equal(EncodeMemo(memo), saved) {
			t.Errorf("%q is read as %q", saved, memo)
		}
	})
}
