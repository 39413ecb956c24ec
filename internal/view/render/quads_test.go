package render

import (
	"bytes"
	"slices"
	"strings"
	"testing"
	"time"

	"terrace.example/terrace/internal/view/mesh"
	"terrace.example/terrace/internal/view/scene"
	"terrace.example/terrace/runtime"
)

// card is the part of a [GL] that holds buffers, in memory.
type card struct {
	GL
	limit   int32
	buffers map[Object][]byte
	bound   map[Enum]Object
	made    Object
	// texels is the buffer that the shaders read quads from.
	texels Object
	// uploaded, if set, is called after each upload.
	uploaded func()
}

func (c *card) MaxTextureBufferSize() int32           { return c.limit }
func (*card) ActiveTexture(int)                       {}
func (*card) CreateTexture() Object                   { return 1 }
func (*card) BindTexture(Enum, Object)                {}
func (c *card) TexBuffer(_ Enum, buffer Object)       { c.texels = buffer }
func (c *card) BindBuffer(target Enum, buffer Object) { c.bound[target] = buffer }
func (c *card) DeleteBuffer(buffer Object)            { delete(c.buffers, buffer) }

func (c *card) CreateBuffer() Object {
	c.made++
	return c.made
}

func (c *card) BufferData(target Enum, size int, _ []byte, _ Enum) {
	c.buffers[c.bound[target]] = make([]byte, size)
}

func (c *card) CopyBuffer(from, to Enum, size int) {
	copy(c.buffers[c.bound[to]], c.buffers[c.bound[from]][:size])
}

func (c *card) BufferSubData(target Enum, offset int, data []byte) {
	copy(c.buffers[c.bound[target]][offset:][:len(data)], data)
	if c.uploaded != nil {
		c.uploaded()
	}
}

type storeRig struct {
	quadStore
	card  *card
	clock runtime.ManualClock
	rt    *runtime.Runtime
}

func newStoreRig(t *testing.T, limit int32) *storeRig {
	r := &storeRig{card: &card{limit: limit, buffers: map[Object][]byte{}, bound: map[Enum]Object{}}}
	r.rt = runtime.New(runtime.Config{Clock: &r.clock})
	t.Cleanup(func() { _ = r.rt.Close() })
	r.init(r.card)
	return r
}

// frame uploads toward a scene for a millisecond.
func (r *storeRig) frame(s *scene.Scene) error {
	return r.update(s, r.rt, r.rt.After(time.Millisecond))
}

// wantShown checks that a scene is the one that is shown, and that the card has its quads.
func (r *storeRig) wantShown(t *testing.T, s *scene.Scene) {
	t.Helper()
	if r.shown.scene != s {
		t.Fatal("another scene is shown")
	}
	for i, cell := range s.Cells {
		resident, want := r.shown.residents[i], slices.Clone(cell.Mesh.Quads)
		for j := range want {
			want[j].Slot |= resident.slot
		}
		if !bytes.HasPrefix(r.card.buffers[r.card.texels][int(resident.span.start)*quadBytes:], bytesOf(want)) {
			t.Errorf("the card does not have cell %d", i)
		}
	}
}

func meshOf(quads int, look uint32) *mesh.Mesh {
	return &mesh.Mesh{Quads: slices.Repeat([]mesh.Quad{{Look: look}}, quads)}
}

func sceneOf(meshes ...*mesh.Mesh) *scene.Scene {
	s := new(scene.Scene)
	for _, m := range meshes {
		s.Cells = append(s.Cells, scene.Cell{Mesh: m})
	}
	return s
}

func TestUploadsStopAtTheDeadlineAndASceneShowsOnlyOnceItIsWhole(t *testing.T) {
	r, kept := newStoreRig(t, 100), meshOf(10, 1)
	r.card.uploaded = func() { r.clock.Advance(time.Second) }
	first, second := sceneOf(kept), sceneOf(meshOf(10, 2), kept, meshOf(10, 3))
	for _, step := range []struct{ latest, shown *scene.Scene }{{first, first}, {second, first}, {second, second}} {
		if err := r.frame(step.latest); err != nil {
			t.Fatal(err)
		}
		r.wantShown(t, step.shown)
	}
}

func TestRoomAndSlotsOfReplacedMeshesAreUsedAgain(t *testing.T) {
	r := newStoreRig(t, 100)
	for look := range uint32(20) {
		s := sceneOf(meshOf(50, look))
		if err := r.frame(s); err != nil {
			t.Fatal(err)
		}
		r.wantShown(t, s)
	}
	if r.slots != 2 {
		t.Errorf("%d slots were taken", r.slots)
	}
}

func TestBufferGrowsWithItsContentsUpToTheDriversLimit(t *testing.T) {
	r := newStoreRig(t, firstQuads+100)
	s := sceneOf(meshOf(firstQuads-10, 1), meshOf(100, 2))
	if err := r.frame(s); err != nil || len(r.card.buffers) != 1 {
		t.Fatalf("there are %d buffers: %v", len(r.card.buffers), err)
	}
	r.wantShown(t, s)
	if err := r.frame(sceneOf(meshOf(11, 3))); err == nil || !strings.Contains(err.Error(), "lower --view") {
		t.Errorf("past the limit: %v", err)
	}
}
