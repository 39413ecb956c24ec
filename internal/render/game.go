package render

import (
	"context"
	"errors"
	"time"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/glfw/v3.3/glfw"

	"terrace.example/terrace/client"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/runtime"
	"terrace.example/terrace/terrain"
)

const (
	// shortestFrame keeps a driver without vsync from spinning.
	shortestFrame = 2 * time.Millisecond
	// hiddenFrame is the pace while the window is minimised.
	hiddenFrame = 100 * time.Millisecond
	// dueFrame is how soon the next frame should start.
	dueFrame = 50 * time.Millisecond
)

// game is a window showing a client.
type game struct {
	*Window
	input
	ctx    context.Context
	rt     *runtime.Runtime
	lane   *runtime.Lane
	client *client.Client
	err    error

	view      terrain.View
	began     runtime.Time
	frameTime time.Duration // smoothed
	aim       aim
	overlay   bool
	notice    string
	noticed   time.Time
	shot      shot
}

// Play shows a client until the window is closed, the context or the connection ends, or the
// screenshot is saved. The report is that of the screenshot.
func (w *Window) Play(ctx context.Context, rt *runtime.Runtime, c *client.Client) (Report, error) {
	g := &game{Window: w, ctx: ctx, rt: rt, lane: rt.NewThreadLane(), client: c, view: w.options.View, began: rt.Now(), frameTime: time.Second / 60}
	self := c.Self()
	if w.options.Look != nil {
		self.Look = *w.options.Look
	}
	g.yaw, g.pitch, g.flying = self.Look.Yaw.Degrees(), self.Look.Pitch.Degrees(), self.Predicted.Stance&protocol.Flying != 0
	w.scenery.enter(rt, c)
	g.listen()
	g.schedule(0)
	g.lane.Serve()
	if g.err == nil && w.options.Screenshot != "" && !g.shot.saved {
		g.err = errors.New("stopped before the screenshot was saved")
	}
	return g.shot.report, g.err
}

func (g *game) schedule(after time.Duration) {
	start := max(g.began.Add(after), g.rt.Now())
	g.rt.Submit(runtime.Task{Name: "draw a frame", Tier: 1, Lane: g.lane, NotBefore: start, Deadline: start.Add(dueFrame), Run: g.frame})
}

func (g *game) frame(*runtime.Turn) {
	now := g.rt.Now()
	elapsed := now.Sub(g.began)
	g.began, g.frameTime = now, g.frameTime+(elapsed-g.frameTime)/8
	g.poll()
	select {
	case <-g.rt.Failed():
		g.lane.Close()
	default:
	}
	if g.ctx.Err() != nil || g.glfw.ShouldClose() {
		g.lane.Close()
		return
	}
	width, height := g.glfw.GetFramebufferSize()
	next := shortestFrame
	if g.err = g.client.Err(); width == 0 || height == 0 || g.glfw.GetAttrib(glfw.Iconified) == glfw.True {
		next = hiddenFrame
	} else if g.err == nil {
		g.err = g.show(width, height, elapsed)
	}
	if g.err != nil || g.shot.saved {
		g.lane.Close()
	}
	g.schedule(next)
}

func (g *game) show(width, height int, elapsed time.Duration) error {
	g.client.Face(g.look())
	g.client.Veer(g.controls())
	self := g.client.Self()
	g.aim = trace(g.scenery.eye(self), facing(g.yaw, g.pitch), g.peek)
	g.useButtons()
	low, high := g.aim.bounds()
	cam, err := g.scenery.draw(sight{
		width: width, height: height, elapsed: elapsed, frameTime: g.frameTime, self: self, yaw: g.yaw, pitch: g.pitch, fieldOfView: 70,
		viewMetres: g.view.Metres, timeOfDay: g.timeOfDay(), bare: g.options.NoHUD, outlined: g.aim.found, low: low, high: high,
	})
	if err != nil {
		return err
	}
	if !g.options.NoHUD {
		if err := g.canvas.begin(width, height); err != nil {
			return err
		}
		gl.Disable(gl.DEPTH_TEST)
		g.drawHUD(cam, self)
		g.canvas.draw()
	}
	if err := g.watchForShot(cam); err != nil {
		return err
	}
	g.glfw.SwapBuffers()
	return nil
}

// peek returns a block, or air where the client has only a coarse one.
func (g *game) peek(at terrain.BlockPos) terrain.Block {
	if block, lod, _ := g.client.Peek(at); lod == 0 {
		return block
	}
	return terrain.Air
}

func (g *game) timeOfDay() float64 {
	if g.options.Time != nil {
		return float64(*g.options.Time) / protocol.DayTicks
	}
	return g.client.TimeOfDay()
}
