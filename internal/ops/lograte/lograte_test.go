package lograte

import (
	"log/slog"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestFloodIsCutAndThenCounted(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var text strings.Builder
		log := New(slog.New(slog.NewTextHandler(&text, nil)))
		for range burst + 7 {
			log.Info("flood")
		}
		time.Sleep(time.Second)
		log.Info("calm")
		lines := strings.Count(text.String(), "\n")
		if lines != burst+1 || !strings.HasSuffix(text.String(), "left_out=7\n") {
			t.Errorf("there are %d lines, ending %q", lines, text.String()[text.Len()-40:])
		}
	})
}
