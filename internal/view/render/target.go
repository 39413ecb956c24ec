package render

import "fmt"

// target is a picture that is drawn off the screen. The zero target is the window.
type target struct {
	framebuffer, colour, depth Object
	width, height              int
}

// newTarget makes a target with colour, with a depth buffer of some format, or with both.
func newTarget(gl GL, width, height int, coloured bool, depth Format) (target, error) {
	t := target{framebuffer: gl.CreateFramebuffer(), width: width, height: height}
	attachment := func(format Format, filter Enum) Object {
		texture := newTexture(gl, unitStaging, glTexture2D, filter, filter)
		gl.TexParameter(glTexture2D, glTextureWrapS, glClampToEdge)
		gl.TexParameter(glTexture2D, glTextureWrapT, glClampToEdge)
		gl.TexImage2D(0, format, width, height, nil)
		return texture
	}
	if coloured {
		t.colour = attachment(rgba8, glLinear)
	}
	if depth != (Format{}) {
		t.depth = attachment(depth, glNearest)
	}
	gl.BindFramebuffer(glFramebuffer, t.framebuffer)
	if complete := gl.AttachTextures(t.colour, t.depth); !complete {
		return t, fmt.Errorf("the graphics driver cannot draw a picture of %d×%d off the screen; "+
			"choose --quality low, or a smaller window", width, height)
	}
	return t, nil
}

// enter has what follows drawn to the target.
func (t target) enter(gl GL) {
	gl.BindFramebuffer(glFramebuffer, t.framebuffer)
	gl.Viewport(t.width, t.height)
}

// free deletes the target, and leaves the zero one.
func (t *target) free(gl GL) {
	gl.DeleteFramebuffer(t.framebuffer)
	gl.DeleteTexture(t.colour)
	gl.DeleteTexture(t.depth)
	*t = target{}
}

// bind gives a unit a two-dimensional texture.
func bind(gl GL, unit int, texture Object) {
	gl.ActiveTexture(unit)
	gl.BindTexture(glTexture2D, texture)
}
