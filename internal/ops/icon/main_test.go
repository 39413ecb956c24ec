package main

import (
	"bytes"
	"encoding/binary"
	"image/png"
	"testing"
)

func TestFileIsAChainOfPicturesOfTheSizesThatTheirKindsMean(t *testing.T) {
	edges := map[string]int{"ic07": 128, "ic08": 256, "ic09": 512, "ic10": 1024, "ic11": 32, "ic12": 64}
	file, err := encode()
	if err != nil || string(file[:4]) != "icns" || int(binary.BigEndian.Uint32(file[4:])) != len(file) {
		t.Fatalf("the header is %.8q, %v", file, err)
	}
	for rest := file[8:]; len(rest) > 0; {
		kind, size := string(rest[:4]), binary.BigEndian.Uint32(rest[4:])
		picture, err := png.DecodeConfig(bytes.NewReader(rest[8:size]))
		if err != nil || picture.Width != edges[kind] {
			t.Errorf("%s is %d pixels wide, %v", kind, picture.Width, err)
		}
		delete(edges, kind)
		rest = rest[size:]
	}
	if len(edges) > 0 {
		t.Errorf("these are missing: %v", edges)
	}
}
