package render

import (
	"context"
	"errors"
	"math"
	"time"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/go-gl/mathgl/mgl64"

	"terrace.example/terrace/client"
	"terrace.example/terrace/internal/move"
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
	// Meshes are uploaded for one part in uploadShare of a frame, and at least leastUpload.
	uploadShare, leastUpload = 8, time.Millisecond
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
	crouch    float64
	aim       aim
	entities  []client.Entity
	strides   map[protocol.EntityID]stride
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
	if err := g.ground.quads.update(g.client.Scene(), g.rt, g.rt.After(max(g.frameTime/uploadShare, leastUpload))); err != nil {
		return err
	}
	g.client.Face(g.look())
	g.client.Veer(g.controls())
	self := g.client.Self()
	g.crouch += (0.25*float64(oneIf(self.Predicted.Stance&protocol.Sneaking != 0)) - g.crouch) * min(elapsed.Seconds()*14, 1)
	cam := newCamera(mgl64.Vec3(self.Pos).Add(mgl64.Vec3{0, move.EyeHeight.Metres() - g.crouch, 0}), g.yaw, g.pitch, width, height)
	g.aim = trace(cam.eye, facing(g.yaw, g.pitch), g.peek)
	g.useButtons()
	g.poseFigures(cam, elapsed)
	g.drawWorld(cam)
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

// stride is how an entity's limbs are swinging.
type stride struct {
	pos          mgl64.Vec3
	phase, reach float64
}

func (g *game) poseFigures(cam *camera, elapsed time.Duration) {
	g.solids.stream.vertices, g.entities = g.solids.stream.vertices[:0], g.client.SmoothEntities(g.entities[:0])
	strides := make(map[protocol.EntityID]stride, len(g.entities))
	for i := range g.entities {
		e := &g.entities[i]
		s, known := g.strides[e.ID]
		walked := math.Hypot(e.Pos[0]-s.pos[0], e.Pos[2]-s.pos[2])
		if !known || e.Stance&protocol.Flying != 0 {
			walked = 0
		}
		s.reach += (min(walked/max(elapsed.Seconds(), 1e-3)/4, 0.7) - s.reach) * min(elapsed.Seconds()*10, 1)
		strides[e.ID] = stride{e.Pos, s.phase + 2.6*walked, s.reach}
		g.solids.figure(cam, e, float32(s.reach*math.Sin(s.phase)))
	}
	if g.strides = strides; g.aim.found && !g.options.NoHUD {
		low, high := g.aim.bounds()
		g.solids.outline(cam, low, high)
	}
}

// drawWorld draws the opaque things from near to far, then the sky, then the clear things from far
// to near. It leaves blending on.
func (g *game) drawWorld(cam *camera) {
	holes := g.options.Debug == DebugHoles
	w := weather{g.timeOfDay(), float32(g.view.Metres), cam.eye[1], g.peek(blockAt(cam.eye)).Shape() == terrain.ShapeLiquid, holes}
	enter := func(s slab) { gl.DepthRange(float64(s)/2, float64(s+1)/2) }
	gl.Viewport(0, 0, int32(cam.width), int32(cam.height))
	gl.DepthMask(true)
	if gl.Clear(gl.DEPTH_BUFFER_BIT); holes { // otherwise the sky covers everything
		gl.ClearColor(1, 0, 1, 1)
		gl.Clear(gl.COLOR_BUFFER_BIT)
	}
	gl.Enable(gl.DEPTH_TEST)
	gl.DepthFunc(gl.LEQUAL)
	gl.Disable(gl.BLEND)
	g.air.set(w)
	g.ground.cull(cam)
	for s := range slabs {
		enter(s)
		gl.Enable(gl.CULL_FACE)
		g.ground.draw(cam, s, passTextured)
		g.ground.draw(cam, s, passFar)
		gl.Disable(gl.CULL_FACE)
		g.ground.draw(cam, s, passPlants)
		g.solids.draw(cam, s)
	}
	gl.DepthMask(false)
	if !holes {
		g.sky.draw(cam, w)
	}
	gl.Enable(gl.BLEND)
	gl.BlendFunc(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA)
	for _, s := range []slab{farSlab, nearSlab} {
		enter(s)
		g.ground.draw(cam, s, passClear)
	}
}
