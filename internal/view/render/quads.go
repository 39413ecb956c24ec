package render

import (
	"fmt"
	"unsafe"

	"terrace.example/terrace/internal/view/mesh"
	"terrace.example/terrace/internal/view/scene"
	"terrace.example/terrace/runtime"
)

const (
	quadBytes = int(unsafe.Sizeof(mesh.Quad{}))
	// firstQuads holds the default view without growing.
	firstQuads = 1 << 20
	// maxQuads is a gigabyte of them.
	maxQuads = 1 << 26
)

// quadStore keeps scenes' meshes in one buffer texture. A scene is shown only once all of it is
// there, so that levels swap with no gap.
type quadStore struct {
	gl        GL
	buffer    Object
	arena     arena
	limit     int32
	residents map[*mesh.Mesh]*resident
	slots     int
	freeSlots []uint32
	scratch   []mesh.Quad

	shown, staged staging
}

// resident is a mesh on the card.
type resident struct {
	span span
	slot uint32
	// scenes counts those that have it, of the shown one and the staged one.
	scenes int
}

// staging is a scene, and as much of it as is on the card.
type staging struct {
	scene     *scene.Scene
	residents []*resident // for each of its cells so far
	quads     int
}

func (q *quadStore) init(gl GL) {
	q.gl = gl
	q.residents = map[*mesh.Mesh]*resident{}
	q.limit = min(gl.MaxTextureBufferSize(), maxQuads)
	newBufferTexture(gl, unitQuads)
	q.grow(min(firstQuads, q.limit))
}

func (q *quadStore) grow(size int32) {
	old := q.buffer
	q.buffer = q.gl.CreateBuffer()
	q.gl.BindBuffer(glCopyWriteBuffer, q.buffer)
	q.gl.BufferData(glCopyWriteBuffer, int(size)*quadBytes, nil, glDynamicDraw)
	if old != 0 {
		q.gl.BindBuffer(glCopyReadBuffer, old)
		q.gl.CopyBuffer(glCopyReadBuffer, glCopyWriteBuffer, int(q.arena.size)*quadBytes)
		q.gl.DeleteBuffer(old)
	}
	q.gl.ActiveTexture(unitQuads)
	q.gl.TexBuffer(glRGBA32UI, q.buffer)
	q.arena.growTo(size)
}

// clear forgets every mesh.
func (q *quadStore) clear() {
	size := q.arena.size
	*q = quadStore{gl: q.gl, buffer: q.buffer, limit: q.limit, residents: map[*mesh.Mesh]*resident{}}
	q.arena.growTo(size)
}

// update uploads toward the latest scene until a deadline.
func (q *quadStore) update(latest *scene.Scene, rt *runtime.Runtime, deadline runtime.Time) error {
	s := &q.staged
	if s.scene == nil {
		if latest == nil || latest == q.shown.scene {
			return nil
		}
		s.scene = latest
	}
	for len(s.residents) < len(s.scene.Cells) {
		m := s.scene.Cells[len(s.residents)].Mesh
		r := q.residents[m]
		if r == nil {
			if rt.Now() > deadline {
				return nil
			}
			r = q.upload(m)
			if r == nil {
				return fmt.Errorf("the view needs more than the %d quads that this graphics driver holds; "+
					"lower --view or --detail", q.limit)
			}
		}
		r.scenes++
		s.residents = append(s.residents, r)
		s.quads += len(m.Quads)
	}
	for i, r := range q.shown.residents {
		r.scenes--
		if r.scenes == 0 {
			q.arena.give(r.span)
			q.freeSlots = append(q.freeSlots, r.slot)
			delete(q.residents, q.shown.scene.Cells[i].Mesh)
		}
	}
	q.shown, q.staged = *s, staging{residents: q.shown.residents[:0]}
	return nil
}

// reserve returns room for some quads, and grows the buffer if it must. It fails at the driver's limit.
func (q *quadStore) reserve(count int32) (span, bool) {
	for {
		where, ok := q.arena.take(count)
		if ok || q.arena.size == q.limit {
			return where, ok
		}
		q.grow(min(q.arena.size*3/2, q.limit))
	}
}

// upload puts a mesh on the card. It returns nil if there is no room.
func (q *quadStore) upload(m *mesh.Mesh) *resident {
	where, ok := q.reserve(int32(len(m.Quads)))
	if !ok {
		return nil
	}
	r := &resident{span: where, slot: uint32(q.slots)}
	if last := len(q.freeSlots) - 1; last >= 0 {
		r.slot, q.freeSlots = q.freeSlots[last], q.freeSlots[:last]
	} else {
		q.slots++
	}
	q.scratch = append(q.scratch[:0], m.Quads...)
	for i := range q.scratch {
		q.scratch[i].Slot |= r.slot
	}
	q.gl.BindBuffer(glCopyWriteBuffer, q.buffer)
	q.gl.BufferSubData(glCopyWriteBuffer, int(where.start)*quadBytes, bytesOf(q.scratch))
	q.residents[m] = r
	return r
}
