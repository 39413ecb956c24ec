package render

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	rules "terrace.example/terrace/game"
	"terrace.example/terrace/internal/view/display"
	"terrace.example/terrace/internal/view/models"
	"terrace.example/terrace/internal/view/scene"
	"terrace.example/terrace/runtime"
	"terrace.example/terrace/terrain"
)

var qualities = []display.Quality{display.Low, display.Medium, display.High}

// easel is a painter on an imitated card, with a coast to paint.
type easel struct {
	painter
	t       *testing.T
	card    *card
	clock   runtime.ManualClock
	rt      *runtime.Runtime
	tour    *scene.Tour
	frame   Frame
	weather weather
}

var easelEye = mgl64.Vec3{1730, 5, 1900}

func newEasel(t *testing.T) *easel {
	e := &easel{t: t, weather: weather{timeOfDay: 0.6, viewMetres: 600}}
	e.frame = Frame{Width: 640, Height: 360, Scale: 1, Quality: display.High, Elapsed: time.Second / 100}
	e.rt, e.card = runtime.New(runtime.Config{Clock: &e.clock}), newCard(t, &e.clock)
	t.Cleanup(func() { _ = e.rt.Close() })
	ground, err := terrain.NewGenerator(terrain.Recipe{Seed: "42", Version: 1})
	if err != nil {
		t.Fatal(err)
	}
	e.init(e.card, "")
	e.blocks.use(rules.BuiltIn())
	e.tour = scene.NewTour(e.rt, ground, models.BlockAt(easelEye), terrain.View{Metres: 600, Detail: terrain.MinDetail})
	e.rt.RunAll()
	e.clock.Advance(time.Second)
	return e
}

// draw does all the work that is due, and then draws a frame with a lamp in hand.
func (e *easel) draw() {
	e.rt.RunAll()
	e.card.swap()
	if err := e.prepare(e.frame); err != nil {
		e.t.Fatal(err)
	}
	if err := e.upload(e.tour.Builder, e.weather, e.frame, e.rt.Now()); err != nil {
		e.t.Fatal(err)
	}
	figure := make([]models.Vertex, 3)
	drawn := &sketches{solid: [slabs][]models.Vertex{figure}, casters: figure, hand: figure, clear: figure, glows: true}
	e.paint(newCamera(easelEye, 215, -3, 70, e.frame.Width, e.frame.Height), e.weather, drawn, e.rt.Now())
	e.clock.Advance(e.frame.Elapsed)
}

// framesToComplete draws until the whole view is on screen.
func (e *easel) framesToComplete() int {
	for frames := 1; frames < 1000; frames++ {
		e.draw()
		if e.complete(e.rt.Now()) {
			return frames
		}
	}
	e.t.Fatal("the view was never complete")
	return 0
}

func TestUploadsThatWaitDoNotSpreadAViewOverMoreFrames(t *testing.T) {
	quick, waiting := newEasel(t), newEasel(t)
	waiting.card.uploadTime = 3 * time.Millisecond
	want, got := quick.framesToComplete(), waiting.framesToComplete()
	if cells := len(waiting.ground.tiles.all); got > want || cells < 10*got {
		t.Errorf("%d cells took %d frames, and %d with no waits", cells, got, want)
	}
}

func TestAFrameInPlayUploadsLittleAndNothingThatIsBeingRead(t *testing.T) {
	e := newEasel(t)
	e.framesToComplete()
	e.draw()
	e.ground.tiles.clear() // as if the player had been sent far away
	editions, most := map[scene.Edition]bool{}, 0
	for range 150 {
		e.weather.timeOfDay += 0.002
		e.draw()
		editions[e.land.shown.edition] = true
		most = max(most, e.card.uploaded)
	}
	// Meshes and the relief have an allowance each, and the last upload of each may pass it.
	if most == 0 || most > 3*int(frameBytes) || len(editions) < 4 || !e.complete(e.rt.Now()) {
		t.Errorf("a frame uploaded %d bytes, and %d reliefs were shown", most, len(editions))
	}
}

func TestChangesOfQualityAndSizeLeakNothing(t *testing.T) {
	e := newEasel(t)
	var live []int
	for range 2 {
		for _, quality := range qualities {
			for _, scale := range []float64{1, 0.5} {
				e.frame.Quality, e.frame.Scale = quality, scale
				e.framesToComplete()
				e.draw()
			}
		}
		e.clear()
		live = append(live, len(e.card.live))
	}
	if live[0] != live[1] || live[0] > 40 {
		t.Errorf("the card was left with %v objects", live)
	}
}

func TestADriverThatCannotDrawOffTheScreenIsExplainedAndHasLowQuality(t *testing.T) {
	e := newEasel(t)
	e.card.refusesTargets = true
	if err := e.prepare(e.frame); err == nil || !strings.Contains(err.Error(), "--quality low") {
		t.Errorf("got %v", err)
	}
	e.frame.Quality = display.Low
	e.framesToComplete()
}

// The interface must stay within WebGL2, and must not regain a call that some drivers get wrong.
func TestGLHasNoCallThatDriversLackOrGetWrong(t *testing.T) {
	barred := regexp.MustCompile(`BaseVertex|MultiDraw|CopyBuffer|BufferSubData|MapBuffer|TexBuffer`)
	for method := range reflect.TypeFor[GL]().Methods() {
		if barred.MatchString(method.Name) {
			t.Errorf("GL has %s", method.Name)
		}
	}
}

// allSources returns the stages of every program of every quality.
func allSources(t *testing.T) map[Object][2]string {
	c := newCard(t, new(runtime.ManualClock))
	for _, quality := range qualities {
		for debug, layers := range map[string]int{"": 2048, DebugLevels: 256} {
			c.layers = layers
			p := painter{debug: debug}
			p.blocks.init(c)
			plain, err := buildPrograms(c, quality, p.defines())
			if err == nil && debug == "" {
				_, err = plain.tinted(c, quality, p.defines())
			}
			if err != nil {
				t.Fatal(err)
			}
		}
	}
	// The shaders are exported, and these are the ways in which the first release built them.
	for _, released := range [][]string{
		{"terrain", "TEXTURED", "TRUE_COLOURS"}, {"terrain", "FAR", "TINT_LEVELS"}, {"terrain", "CUTOUT"},
		{"terrain", "CLEAR"}, {"clouds", "SKY_COLUMNS 32", "SKY_ROWS 16", "CLOUD_TILE 14000.0", "CLOUD_REACH 30000.0"},
		{"figure"}, {"lights"},
	} {
		if err := new(program).build(c, released[0], released[1:]...); err != nil {
			t.Fatal(err)
		}
	}
	if err := new(canvas).init(c); err != nil {
		t.Fatal(err)
	}
	return c.sources
}

func TestEveryProgramIsValidForOpenGLAndWebGL(t *testing.T) {
	if _, err := exec.LookPath("glslangValidator"); err != nil {
		t.Skip("glslangValidator is not installed; make test installs it")
	}
	dir := t.TempDir()
	for _, version := range []string{"410 core", "300 es"} {
		var files []string
		for id, stages := range allSources(t) {
			for i, extension := range []string{"vert", "frag"} {
				files = append(files, filepath.Join(dir, fmt.Sprint(id, ".", extension)))
				source := strings.Replace(stages[i], "410 core", version, 1)
				if err := os.WriteFile(files[len(files)-1], []byte(source), 0o600); err != nil {
					t.Fatal(err)
				}
			}
		}
		if out, err := exec.Command("glslangValidator", files...).CombinedOutput(); err != nil {
			t.Errorf("as GLSL %s: %v\n%s", version, err, regexp.MustCompile(`(?m)^/.*\n`).ReplaceAll(out, nil))
		}
	}
}

// undefined returns what in some GLSL passes glslang, but fails or gives other results on some drivers.
func undefined(source string) (found []string) {
	steps := regexp.MustCompile(`smoothstep\((-?[\d.]+)([^,]*), (-?[\d.]+)([^,]*),`)
	for _, edges := range steps.FindAllStringSubmatch(source, -1) {
		from, _ := strconv.ParseFloat(edges[1], 64)
		to, _ := strconv.ParseFloat(edges[3], 64)
		if edges[2] == edges[4] && from >= to {
			found = append(found, edges[0])
		}
	}
	// AMD's driver refuses a precision for samplers, and no fetch may choose its mipmap after a dissolve.
	desktop := regexp.MustCompile(`(?s)#ifdef GL_ES.*?#endif`).ReplaceAllString(source, "")
	barred := regexp.MustCompile(`fract\(\s*sin\(|precision \w+ \w*sampler|dissolve\(\);\n(#endif\n)?[^}#]`)
	return append(found, barred.FindAllString(desktop, -1)...)
}

func TestNoProgramReliesOnWhatGLSLLeavesUndefined(t *testing.T) {
	const bad = "smoothstep(0.17, 0.15, r) + smoothstep(2.0 * uFine, 1.0 * uFine, r) + fract(sin(x))" +
		"precision highp sampler2D; dissolve();\n  texture(uNoise, place);"
	if found := undefined(bad); len(found) != 5 {
		t.Fatalf("only %q were found", found)
	}
	for _, stages := range allSources(t) {
		if found := undefined(stages[0]); len(found) > 0 {
			t.Fatalf("a program has %q", found)
		}
		// Some Macs leave the first vertex out of gl_VertexID, so no program with a mesh may use it.
		if strings.Contains(stages[0], "aCorner") && strings.Contains(stages[0], "gl_VertexID") {
			t.Fatal("a program of the terrain uses gl_VertexID")
		}
	}
}

func TestAirBlockIsLaidOutAsTheShadersDeclareIt(t *testing.T) {
	var declared, filled []string
	for _, stages := range allSources(t) {
		_, block, _ := strings.Cut(stages[0], "uniform Air {")
		block, _, _ = strings.Cut(block, "}")
		for line := range strings.Lines(strings.TrimSpace(block)) {
			words := regexp.MustCompile(`\w+`).FindAllString(line, -1)
			for _, name := range words[1:] {
				declared = append(declared, words[0]+" "+strings.ToLower(name[1:]))
			}
		}
		break
	}
	types := map[string]string{"Mat4": "mat4", "Vec4": "vec4", "float32": "float"}
	for field := range reflect.TypeFor[airBlock]().Fields() {
		filled = append(filled, types[field.Type.Name()]+" "+strings.ToLower(field.Name))
	}
	if !slices.Equal(declared, filled) || sizeOf[airBlock]()%16 != 0 {
		t.Errorf("the shaders have\n%q\nand airBlock has\n%q", declared, filled)
	}
}
