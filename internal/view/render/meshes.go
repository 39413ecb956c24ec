package render

import (
	"terrace.example/terrace/internal/view/mesh"
	"terrace.example/terrace/internal/view/scene"
)

// allowance is the bytes that a frame may still send to the card. It is not a time, as a driver may make any call wait.
type allowance int

const (
	// frameBytes is a frame's allowance. Baking and sending it takes about two milliseconds.
	frameBytes allowance = 1 << 20
	// bufferBytes is what making a buffer counts for, besides its contents.
	bufferBytes = 4 << 10
)

// meshStore keeps scenes' meshes on the card. Each has a buffer of its own, which is written once, before any frame
// reads it.
type meshStore struct {
	gl        GL
	baker     baker
	residents map[cut]*resident
	// indices makes two triangles of every four vertices, for indexed quads. All meshes share it.
	indices Object
	indexed int32

	// staged is the scene that is on its way, and ready is as many of its cells as have arrived.
	staged *scene.Scene
	ready  []*resident
}

// cut is a mesh, with or without its caps. They are a third of all quads, and most are never drawn.
type cut struct {
	mesh   *mesh.Mesh
	capped bool
}

// resident is a mesh on the card. One with nothing to draw has no buffer.
type resident struct {
	cut
	layout
	array, buffer Object
	// users counts the staged scene and the tiles that have it.
	users int
}

func (s *meshStore) init(gl GL) {
	*s = meshStore{gl: gl, residents: map[cut]*resident{}, indices: gl.CreateBuffer()}
}

// stage uploads toward a scene, after finishing any that it has begun. Once all of one is there it returns that, so
// that levels swap with no gap. The caller must then release each resident.
func (s *meshStore) stage(latest *scene.Scene, left *allowance) (*scene.Scene, []*resident) {
	if s.staged == nil {
		s.staged = latest
	}
	for _, cell := range s.staged.Cells[len(s.ready):] {
		r := s.residents[cut{cell.Mesh, true}]
		if r == nil && cell.Caps == 0 {
			r = s.residents[cut{cell.Mesh, false}]
		}
		if r == nil {
			if *left <= 0 {
				return nil, nil
			}
			r = s.upload(cell)
			*left -= allowance(bufferBytes + 4*int(r.starts[parts])*sizeOf[vertex]())
		}
		r.users++
		s.ready = append(s.ready, r)
	}
	whole, residents := s.staged, s.ready
	s.staged, s.ready = nil, nil
	return whole, residents
}

// abandon gives up the scene that is on its way.
func (s *meshStore) abandon() {
	for _, r := range s.ready {
		s.release(r)
	}
	s.staged, s.ready = nil, nil
}

func (s *meshStore) upload(cell scene.Cell) *resident {
	c := cut{cell.Mesh, cell.Caps != 0}
	vertices, l := s.baker.bake(c, cell.Pos.LOD)
	r := &resident{cut: c, layout: l}
	s.residents[c] = r
	if len(vertices) == 0 {
		return r
	}
	r.array, r.buffer = s.gl.CreateVertexArray(), s.gl.CreateBuffer()
	s.gl.BindVertexArray(r.array)
	fill(s.gl, glArrayBuffer, r.buffer, vertices, glStaticDraw)
	s.gl.WordAttribute(0, 2)
	s.gl.BindBuffer(glElementArrayBuffer, s.indices)
	if l.starts[parts] > s.indexed {
		s.index(max(2*l.starts[parts], 1<<13))
	}
	return r
}

func (s *meshStore) index(quads int32) {
	indices := make([]uint32, 0, 6*quads)
	for quad := range uint32(quads) {
		indices = append(indices, 4*quad, 4*quad+1, 4*quad+2, 4*quad+2, 4*quad+1, 4*quad+3)
	}
	fill(s.gl, glElementArrayBuffer, s.indices, indices, glStaticDraw)
	s.indexed = quads
}

func (s *meshStore) release(r *resident) {
	r.users--
	if r.users == 0 {
		s.gl.DeleteVertexArray(r.array)
		s.gl.DeleteBuffer(r.buffer)
		delete(s.residents, r.cut)
	}
}
