package render

import "strings"

// pace is how Mesa's llvmpipe is fed. It fills no pixel until it is flushed, so flushing after every so many quads lets
// its other threads do that while this one shades vertices. Only so many flushes may be waiting, because a quad that
// waits takes up to a kilobyte if it has much to interpolate.
type pace struct {
	quads   int32
	flushes int
}

// pacer keeps a software renderer busy, and its queue short. It does nothing to any other driver.
type pacer struct {
	gl       GL
	software bool
	pace     pace
	// quads counts those since the last flush. fences has one for each of the latest flushes, oldest first.
	quads  int32
	fences []Fence
}

func newPacer(gl GL) pacer {
	return pacer{gl: gl, software: strings.Contains(gl.Renderer(), "llvmpipe")}
}

func (p *pacer) beginFrame() { p.quads = 0 }

func (p *pacer) drew(quads int32) {
	p.quads += quads
	if !p.software || p.quads < p.pace.quads {
		return
	}
	p.quads = 0
	p.fences = append(p.fences, p.gl.FenceSync())
	for len(p.fences) > p.pace.flushes {
		p.gl.AwaitSync(p.fences[0])
		p.fences = p.fences[1:]
	}
}
