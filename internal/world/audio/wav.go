package audio

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
)

// The encodings of a WAV file's samples. An extensible file names one of the others further on.
const wholeNumbers, floats, aLaw, muLaw, extensible = 1, 3, 6, 7, 0xfffe

const leastRate, mostRate = 1000, 384_000

var little = binary.LittleEndian

// readWAV returns the mean of a file's channels.
func readWAV(file []byte) (samples []float32, rate int, err error) {
	format, data := chunk(file, "fmt "), chunk(file, "data")
	if len(format) < 16 || data == nil {
		return nil, 0, errors.New("it is cut short or damaged")
	}
	encoding, channels := little.Uint16(format), int(little.Uint16(format[2:]))
	rate = int(little.Uint32(format[4:]))
	depth := int(little.Uint16(format[14:]))
	if encoding == extensible && len(format) >= 26 {
		encoding = little.Uint16(format[24:])
	}
	width := (depth + 7) / 8
	decode := sampleDecoder(encoding, width)
	if decode == nil {
		return nil, 0, fmt.Errorf("it has an encoding that cannot be read: number %d, with %d bits", encoding, depth)
	}
	if channels == 0 || rate < leastRate || rate > mostRate {
		return nil, 0, fmt.Errorf("it claims %d channels and %d samples a second", channels, rate)
	}
	samples = make([]float32, len(data)/(channels*width))
	for i := range len(samples) * channels {
		samples[i/channels] += decode(data[i*width:][:width]) / float32(channels)
	}
	return samples, rate, nil
}

// chunk returns the first of a name, or nil. A program that writes to a pipe cannot know the last one's size, and
// claims too much.
func chunk(file []byte, name string) []byte {
	const first, header = 12, 8
	for at := first; at+header <= len(file); {
		body := file[at+header:]
		body = body[:min(int(little.Uint32(file[at+4:])), len(body))]
		if string(file[at:at+4]) == name {
			return body
		}
		at += header + len(body) + len(body)%2
	}
	return nil
}

// sampleDecoder returns nil for an encoding that it lacks. The width is in bytes.
func sampleDecoder(encoding uint16, width int) func([]byte) float32 {
	switch {
	case encoding == wholeNumbers && width == 1:
		return func(b []byte) float32 { return (float32(b[0]) - 128) / 128 }
	case encoding == wholeNumbers && width >= 2 && width <= 4:
		return func(b []byte) float32 { return float32(int16(little.Uint16(b[width-2:]))) / (1 << 15) }
	case encoding == floats && width == 4:
		return func(b []byte) float32 { return math.Float32frombits(little.Uint32(b)) }
	case encoding == floats && width == 8:
		return func(b []byte) float32 { return float32(math.Float64frombits(little.Uint64(b))) }
	case encoding == muLaw && width == 1:
		return func(b []byte) float32 { return fromMuLaw(b[0]) }
	case encoding == aLaw && width == 1:
		return func(b []byte) float32 { return fromALaw(b[0]) }
	}
	return nil
}

func fromMuLaw(code byte) float32 {
	code = ^code
	magnitude := (int(code&15)<<3+muLawBias)<<(code>>4&7) - muLawBias
	if code >= 0x80 {
		magnitude = -magnitude
	}
	return float32(magnitude) / (1 << 15)
}

func fromALaw(code byte) float32 {
	code ^= 0x55
	magnitude := int(code&15)<<4 + 8
	if segment := code >> 4 & 7; segment > 0 {
		magnitude = (magnitude + 0x100) << (segment - 1)
	}
	if code < 0x80 {
		magnitude = -magnitude
	}
	return float32(magnitude) / (1 << 15)
}
