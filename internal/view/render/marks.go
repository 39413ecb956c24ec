package render

import (
	"github.com/go-gl/mathgl/mgl32"

	"terrace.example/terrace/internal/view/display"
	"terrace.example/terrace/internal/view/models"
)

// followGhost notes whether there is a ghost. Once one has gone, the memory of its triangles goes too.
func (c *cast) followGhost(marks *display.Marks) {
	if c.haunted && marks.Ghost == nil {
		c.sketch.Solid, c.sketch.Clear = nil, nil
	}
	c.haunted = marks.Ghost != nil
}

// isNear reports whether any of a ghost may be in the near slab.
func isNear(cam *camera, marks *display.Marks) bool {
	size := marks.Ghost.Size
	half := mgl32.Vec3{float32(size.X), float32(size.Y), float32(size.Z)}.Mul(0.5)
	least, _ := extent(cam.forward, cam.relative(models.Corner(marks.Corner)).Add(half), half)
	return least < splitDepth+1
}

func (c *cast) composeGhost(v *display.Sight) {
	if !v.Bare {
		c.sketch.Ghost(v.Marks.Ghost, v.Marks.Corner, v.Marks.Faint)
	}
}

func (c *cast) composeBoxes(cam *camera, v *display.Sight) {
	for _, marked := range v.Marks.Boxes {
		if !v.Bare {
			c.sketch.Frame(marked.Box, marked.Colour, marked.Tint, cam.pixel())
		}
	}
}
