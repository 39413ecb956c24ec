package render

import (
	"github.com/go-gl/mathgl/mgl64"

	"terrace.example/terrace/internal/view/models"
	"terrace.example/terrace/internal/view/relief"
	"terrace.example/terrace/internal/view/scene"
)

// land keeps a relief on the card, as an array of textures with a layer for each level. Each new one fills a texture
// that no frame has read, a few layers at a time, and then takes the old one's place.
type land struct {
	gl     GL
	filter Enum
	// level is flat land with no shadows, for while there is no relief of where the camera is.
	level Object

	shown, staged  landTexture
	layersUploaded int
	texels         []relief.Texel
}

type landTexture struct {
	relief  *scene.Relief
	texture Object
}

func (l *land) init(gl GL) {
	l.gl = gl
	l.level = newTexture(gl, unitLand, glTexture2DArray, glNearest, glNearest)
	gl.TexImage3D(0, rgba16F, 1, 1, bytesOf([]relief.Texel{relief.Level}))
}

// update uploads toward the latest relief.
func (l *land) update(latest *scene.Relief, left *allowance) {
	if l.staged.relief == nil {
		if latest == nil || latest == l.shown.relief {
			return
		}
		l.staged = landTexture{latest, newTexture(l.gl, unitStaging, glTexture2DArray, l.filter, l.filter)}
		l.layersUploaded = 0
		l.gl.TexImage3D(0, rgba16F, latest.Layers[0].Edge, len(latest.Layers), nil)
	}
	l.gl.ActiveTexture(unitStaging)
	for _, layer := range l.staged.relief.Layers[l.layersUploaded:] {
		if *left <= 0 {
			return
		}
		l.texels = layer.Texels(l.texels)
		l.gl.TexSubImage3D(l.layersUploaded, rgba16F, layer.Edge, bytesOf(l.texels))
		*left -= allowance(len(l.texels) * sizeOf[relief.Texel]())
		l.layersUploaded++
	}
	l.gl.DeleteTexture(l.shown.texture)
	l.shown, l.staged = l.staged, landTexture{}
}

// clear forgets every relief.
func (l *land) clear() {
	l.gl.DeleteTexture(l.shown.texture)
	l.gl.DeleteTexture(l.staged.texture)
	l.shown, l.staged = landTexture{}, landTexture{}
}

// use binds the relief for a camera, and tells the shaders how to read it. It leaves out the fine layers that the
// camera has outrun.
func (l *land) use(eye mgl64.Vec3, block *airBlock) {
	l.gl.ActiveTexture(unitLand)
	var layers []*relief.Layer
	if l.shown.relief != nil {
		layers = l.shown.relief.Layers
	}
	finest := len(layers)
	for finest > 0 && layers[finest-1].Serves(models.BlockAt(eye)) {
		finest--
	}
	if finest == len(layers) {
		l.gl.BindTexture(glTexture2DArray, l.level)
		block.landFinest, block.landCoarsest = 1, 1
		return
	}
	l.gl.BindTexture(glTexture2DArray, l.shown.texture)
	coarsest := layers[len(layers)-1]
	period := float64(coarsest.Edge << coarsest.LOD)
	block.places[0], block.places[1] = wrap(eye[0], period), wrap(eye[2], period)
	block.landFinest, block.landCoarsest = float32(int(1)<<finest), float32(int(1)<<coarsest.LOD)
	block.landReach, block.landEdge = 1/float32(coarsest.Reach()), 1/float32(coarsest.Edge)
	block.landHeight = float32(eye[1] - float64(coarsest.Base))
}
