package sound

import (
	"time"

	"github.com/ebitengine/oto/v3"
)

// delay is how much is mixed ahead, and again how much the device holds: more is heard as lag, and
// less breaks up on a busy machine.
const delay = 40 * time.Millisecond

// Speaker plays cues on the system's sound device. Any goroutine may use it.
type Speaker struct {
	mixer
	closing chan struct{}
}

// Open returns at once, as a device can take seconds to answer. A process may open one speaker.
func Open() *Speaker {
	s := &Speaker{closing: make(chan struct{})}
	go s.serve()
	return s
}

func (s *Speaker) serve() {
	hushDriver()
	options := oto.NewContextOptions{SampleRate: rate, ChannelCount: 2, Format: oto.FormatFloat32LE, BufferSize: delay}
	device, ready, err := oto.NewContext(&options)
	if err != nil {
		return
	}
	select {
	case <-ready:
	case <-s.closing:
		return
	}
	if device.Err() != nil {
		return
	}
	player := device.NewPlayer(&s.mixer)
	player.SetBufferSize(int(rate*delay/time.Second) * frameBytes)
	player.Play()
	<-s.closing
	player.Pause()
}

// Close stops the sound. It does not wait for a device that is stuck, and oto has no way to give one
// back before the process ends.
func (s *Speaker) Close() { close(s.closing) }
