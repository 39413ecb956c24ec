package render

import (
	"errors"
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// film is what the world is drawn on, and the work that takes it from there to the window.
type film struct {
	gl    GL
	array Object
	size  filmSize

	// scene is the window itself, unless the picture is scaled or worked on.
	scene target
	// blended is the latest blend of frames, and a spare. Until the next blend is made in the spare, that holds the
	// scene as it was before its water, for the water to mirror. The two share one depth buffer.
	// glows is the glow, and room to blur it.
	blended, glows [2]target

	// frames counts those since the blend began, and last is the camera of the latest.
	frames int
	last   camera
}

// filmSize is all that decides a film's targets.
type filmSize struct {
	windowWidth, windowHeight int
	width, height             int
	// worked is set if frames are blended, lamps glow, and water mirrors the land.
	worked bool
}

func newFilmSize(f Frame, worked bool) filmSize {
	scaled := func(pixels int) int { return max(int(math.Round(float64(pixels)*min(f.Scale, 1))), 1) }
	return filmSize{f.Width, f.Height, scaled(f.Width), scaled(f.Height), worked}
}

func (s filmSize) stretched() bool { return s.width != s.windowWidth || s.height != s.windowHeight }

func (f *film) init(gl GL) { f.gl, f.array = gl, gl.CreateVertexArray() }

// resize makes the targets anew, unless they are right already.
func (f *film) resize(size filmSize) (err error) {
	if size == f.size {
		return nil
	}
	for _, t := range []*target{&f.scene, &f.blended[0], &f.blended[1], &f.glows[0], &f.glows[1]} {
		t.free(f.gl)
	}
	f.size, f.frames = size, 0
	if !size.worked && !size.stretched() {
		f.scene = f.window()
		return nil
	}
	shrunk := func(by int, depth Format) target {
		t, failure := newTarget(f.gl, max(size.width/by, 1), max(size.height/by, 1), true, depth)
		err = errors.Join(err, failure)
		return t
	}
	f.scene = shrunk(1, depth24)
	if size.worked {
		f.blended = [2]target{shrunk(1, depth24), shrunk(1, Format{})}
		f.gl.AttachTextures(f.blended[1].colour, f.blended[0].depth)
		bind(f.gl, unitBehindDepth, f.blended[0].depth)
		f.glows = [2]target{shrunk(4, Format{}), shrunk(4, Format{})}
	}
	bind(f.gl, unitScene, f.scene.colour)
	bind(f.gl, unitSceneDepth, f.scene.depth)
	return err
}

func (f *film) window() target { return target{width: f.size.windowWidth, height: f.size.windowHeight} }

// jitter returns how far aside the next frame is to be drawn, in pixels, and the phase of its dither. Each fills its
// range evenly over any run of frames.
func (f *film) jitter() (aside mgl32.Vec2, phase float32) {
	if !f.size.worked {
		return aside, 0
	}
	const spread = 0.85
	n := float64(f.frames)
	aside = mgl32.Vec2{wrap(0.5+n*0.7548777, 1) - 0.5, wrap(0.5+n*0.5698403, 1) - 0.5}
	return aside.Mul(spread), wrap(n*0.618034, 1)
}

// keepBehind copies the scene as it is so far.
func (f *film) keepBehind() {
	bind(f.gl, unitBehind, f.blended[1].colour)
	f.gl.BindFramebuffer(glDrawFramebuffer, f.blended[1].framebuffer)
	f.gl.BlitFramebuffer(f.scene.width, f.scene.height)
	f.scene.enter(f.gl)
}

// develop takes the scene to the window, and leaves that as the target.
func (f *film) develop(c *camera, with *programs, glows bool) {
	f.gl.Disable(glDepthTest)
	f.gl.Disable(glBlend)
	if f.scene == f.window() {
		return
	}
	f.gl.BindVertexArray(f.array)
	finished, present := f.scene, shaderPresent
	if f.size.stretched() {
		present = shaderPresentStretched
	}
	if f.size.worked {
		finished = f.blend(c, &with[shaderBlend])
	}
	if f.size.worked && glows {
		f.glow(&with[shaderGlow])
		present = shaderPresentGlowing
	}
	bind(f.gl, unitEarlier, finished.colour)
	with[present].use(mgl32.Mat4{})
	f.cover(f.window())
}

// cover draws over all of a target with the program that is in use.
func (f *film) cover(t target) {
	t.enter(f.gl)
	f.gl.DrawArrays(3)
}

// blend mixes the scene into the earlier frames, and returns the result.
func (f *film) blend(c *camera, p *program) target {
	const mostEarlier = 0.88
	if f.frames == 0 {
		f.last = *c
	}
	f.blended[0], f.blended[1] = f.blended[1], f.blended[0]
	bind(f.gl, unitEarlier, f.blended[1].colour)
	p.use(c.toEarlier(&f.last))
	p.set("uBlend", mgl32.Vec4{min(float32(f.frames)/float32(f.frames+1), mostEarlier)})
	f.cover(f.blended[0])
	f.frames++
	f.last = *c
	return f.blended[0]
}

// glow leaves the blurred light of the lamps in unitGlow. Its width is a share of the picture's height.
func (f *film) glow(p *program) {
	aspect := float32(f.scene.width) / float32(f.scene.height)
	p.use(mgl32.Mat4{})
	for _, step := range [...]mgl32.Vec4{{}, {0.004 / aspect, 0}, {0, 0.004}, {0.014 / aspect, 0}, {0, 0.014}} {
		bind(f.gl, unitGlow, f.glows[0].colour)
		p.set("uStep", step)
		f.cover(f.glows[1])
		f.glows[0], f.glows[1] = f.glows[1], f.glows[0]
	}
	bind(f.gl, unitGlow, f.glows[0].colour)
}
