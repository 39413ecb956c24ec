package desktop

import (
	"cmp"
	"fmt"
	"log/slog"
	"time"

	"github.com/go-gl/gl/v4.1-core/gl"

	"terrace.example/terrace/internal/text/names"
	"terrace.example/terrace/internal/view/display"
	"terrace.example/terrace/internal/view/tuning"
	"terrace.example/terrace/runtime"
)

const (
	// askEvery is how often the driver is asked for its errors. The question can make its threads wait for each other.
	askEvery = time.Second
	// logEvery is the least time between two lines about errors.
	logEvery = time.Minute
	// mostErrors is how many errors are taken at once. A context that is lost may report them for ever.
	mostErrors = 8
)

var errorNames = map[uint32]string{
	gl.INVALID_ENUM:                  "GL_INVALID_ENUM",
	gl.INVALID_VALUE:                 "GL_INVALID_VALUE",
	gl.INVALID_OPERATION:             "GL_INVALID_OPERATION",
	gl.INVALID_FRAMEBUFFER_OPERATION: "GL_INVALID_FRAMEBUFFER_OPERATION",
	gl.OUT_OF_MEMORY:                 "GL_OUT_OF_MEMORY",
	gl.CONTEXT_LOST:                  "GL_CONTEXT_LOST",
}

// driver is what is known of the graphics driver.
type driver struct {
	log    *slog.Logger
	name   string
	preset display.Preset

	// errors counts those that have been taken. OpenGL keeps only one of each kind until it is asked.
	errors    int
	lastError string
	// nextAsk and nextLog are when the driver is next asked, and when a line may next be written.
	nextAsk, nextLog runtime.Time
}

// identify learns and logs the name of the present context's driver.
func (d *driver) identify() {
	text := func(name uint32) string { return names.Printable(gl.GoStr(gl.GetString(name))) }
	d.name = text(gl.RENDERER)
	d.preset = tuning.PresetFor(d.name)
	d.log.Info("the graphics driver", "name", d.name, "vendor", text(gl.VENDOR), "version", text(gl.VERSION),
		"auto_quality", d.preset.Quality.String(), "auto_detail", d.preset.Detail)
}

// watch takes the driver's errors if it is time to. Next is glGetError.
func (d *driver) watch(now runtime.Time, next func() uint32) {
	if now >= d.nextAsk {
		d.takeErrors(now, next)
	}
}

// takeErrors counts the driver's errors, and logs them unless it has done so lately. Next is glGetError.
func (d *driver) takeErrors(now runtime.Time, next func() uint32) {
	d.nextAsk = now.Add(askEvery)
	before := d.errors
	for range mostErrors {
		code := next()
		if code == gl.NO_ERROR {
			break
		}
		d.errors++
		d.lastError = cmp.Or(errorNames[code], fmt.Sprintf("%#x", code))
	}
	if d.errors > before && now >= d.nextLog {
		d.nextLog = now.Add(logEvery)
		d.log.Warn("OpenGL reported an error", "error", d.lastError, "count", d.errors, "driver", d.name)
	}
}
