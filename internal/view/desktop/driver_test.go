package desktop

import (
	"log/slog"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/gl/v4.1-core/gl"

	"terrace.example/terrace/internal/app/ui"
	"terrace.example/terrace/runtime"
)

func TestErrorInEveryFrameIsCountedEachSecondAndLoggedEachMinute(t *testing.T) {
	var log strings.Builder
	d := driver{log: slog.New(slog.NewTextHandler(&log, nil))}
	var pending uint32
	take := func() (code uint32) {
		code, pending = pending, gl.NO_ERROR
		return code
	}
	for now := time.Duration(0); now < 2*time.Minute; now += 10 * time.Millisecond {
		pending = gl.OUT_OF_MEMORY
		d.watch(runtime.Time(now), take)
	}
	lines := strings.Count(log.String(), "GL_OUT_OF_MEMORY")
	if d.errors != 120 || lines != 2 || !strings.Contains(log.String(), "count=61") {
		t.Errorf("it counted %d, and logged:\n%s", d.errors, &log)
	}
}

func TestDriverThatNeverRunsOutOfErrorsDoesNotHangTheFrame(t *testing.T) {
	d := driver{log: slog.New(slog.DiscardHandler)}
	d.watch(0, func() uint32 { return 0x9242 })
	if d.errors != mostErrors || d.lastError != "0x9242" {
		t.Errorf("it counted %d, the last %s", d.errors, d.lastError)
	}
}

func TestEveryNameInTheSettingsIsAKeyOrAButton(t *testing.T) {
	known := map[ui.Key]bool{}
	for _, name := range keyNames {
		known[name] = true
	}
	for _, name := range ui.Keys() {
		if known[name] == strings.HasPrefix(string(name), "Mouse ") {
			t.Errorf("%q is both or neither, so HasKey would be wrong about it", name)
		}
	}
}
