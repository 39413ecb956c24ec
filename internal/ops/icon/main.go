// Command icon writes the icon of the Mac app to standard output, in Apple's ICNS format.
package main

import (
	"bytes"
	"encoding/binary"
	"image/png"
	"log"
	"os"
)

// pictures is the kinds of picture in the file, and their edges in pixels. macOS scales them for the other sizes.
var pictures = []struct {
	kind string
	edge int
}{{"ic11", 32}, {"ic12", 64}, {"ic07", 128}, {"ic08", 256}, {"ic09", 512}, {"ic10", 1024}}

func main() {
	file, err := encode()
	if err == nil {
		_, err = os.Stdout.Write(file)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func encode() ([]byte, error) {
	var all []byte
	for _, p := range pictures {
		var picture bytes.Buffer
		if err := png.Encode(&picture, paint(p.edge)); err != nil {
			return nil, err
		}
		all = append(all, chunk(p.kind, picture.Bytes())...)
	}
	return chunk("icns", all), nil
}

// chunk puts a header before some data: four letters, and a length that counts the header too.
func chunk(kind string, data []byte) []byte {
	const headerSize = 8
	header := binary.BigEndian.AppendUint32([]byte(kind), uint32(headerSize+len(data)))
	return append(header, data...)
}
