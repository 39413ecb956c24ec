package sound

import (
	"encoding/binary"
	"math"
)

// Rate is the samples in a second of what [Speaker.Take] returns.
const Rate = rate

// Speaker mixes cues for a web page to play. Any goroutine may play a cue.
//
// It makes whole sounds and not a stream. Go has one thread in a browser, so a stream would break up whenever that was
// busy, and would cost time even in silence.
type Speaker struct{ mixer }

// Open returns a speaker.
func Open() *Speaker { return new(Speaker) }

// Take mixes the cues that are waiting, to their ends. The samples are little-endian float32, left then right, and
// there are none if the volume is off. One goroutine may call it.
//
// A clip may be so long that mixing it would hold up a frame, so each is returned as it is, after three float32: its
// gain at the left and at the right, and its pitch. Stop is set if the earlier clips are to end.
func (s *Speaker) Take() (mixed []byte, clips [][]byte, stop bool) {
	volume, stop := s.startWaiting()
	longest := 0
	if volume == 0 {
		s.voices = nil
	}
	for _, v := range s.voices {
		if v.clip != nil {
			clips = append(clips, v.forPage(volume*volume))
		} else {
			longest = max(longest, v.left())
		}
	}
	s.dropClips()
	mixed = make([]byte, longest*frameBytes)
	s.mix(mixed, volume)
	return mixed, clips, stop
}

func (v *playing) forPage(gain float32) (packed []byte) {
	for _, number := range [...]float32{gain * v.gains[0], gain * v.gains[1], float32(v.step * rate / ClipRate)} {
		packed = binary.LittleEndian.AppendUint32(packed, math.Float32bits(number))
	}
	return append(packed, v.clip...)
}

// Err is always nil, as the page has the device.
func (*Speaker) Err() error { return nil }
