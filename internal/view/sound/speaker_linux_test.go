package sound

import (
	"os"
	"testing"
)

func TestSpeakerSaysWhyThereIsNoSound(t *testing.T) {
	t.Setenv("ALSA_CONFIG_PATH", os.DevNull) // which defines no device
	s := Open()
	defer s.Close()
	<-s.answered
	if s.Err() == nil {
		t.Error("there is no device, and no error")
	}
}
