package sound

import (
	"cmp"
	"encoding/binary"
	"math"
	"slices"
	"sync"
)

const (
	// Earshot is how many metres a sound carries.
	Earshot = 24
	// maxVoices bounds the sounds that play at once, and those that wait to.
	maxVoices = 32
	// takes is how many versions of each sound there are, so that a run of them is no machine.
	takes = 5
	// frameBytes is a float32 for each ear.
	frameBytes = 8
)

// mixer turns cues into an endless stream of samples. Its zero value is at full volume.
type mixer struct {
	mu      sync.Mutex // guards this group, and is never held for long: a frame takes it
	waiting []Cue
	quieter float32 // one less the volume
	// stopsClips is set from when they are to stop until they have.
	stopsClips bool

	// The reader owns the rest.
	made   [kinds][materials][takes][]float32
	played [kinds]int
	voices []playing
	sums   [][2]float32
}

// playing is a sound that has begun. It has either samples that were synthesised, or a clip.
type playing struct {
	samples []float32
	clip    []byte
	// at is the place that it has reached among those, which moves on by step for each sample that is mixed.
	at, step float64
	gains    [2]float32
}

// left returns how many more samples it adds to the mix.
func (v *playing) left() int { return int((float64(len(v.samples)+len(v.clip)-1) - v.at) / v.step) }

func (v *playing) next() float32 {
	i := int(v.at)
	part := float32(v.at - float64(i))
	v.at += v.step
	if v.clip != nil {
		return levels[v.clip[i]]*(1-part) + levels[v.clip[i+1]]*part
	}
	return v.samples[i]*(1-part) + v.samples[i+1]*part
}

// Play starts a sound, unless it is out of earshot or too many are waiting. It never blocks.
func (m *mixer) Play(cue Cue) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if cue.Metres < Earshot && len(m.waiting) < maxVoices {
		m.waiting = append(m.waiting, cue)
	}
}

// SetVolume sets the loudness, from 0 to 1.
func (m *mixer) SetVolume(volume float64) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.quieter = 1 - float32(min(max(volume, 0), 1))
}

// StopClips ends those that are playing, as one may be long enough to outlast its game.
func (m *mixer) StopClips() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.stopsClips = true
}

// Read gives the next samples, as little-endian float32, left then right.
func (m *mixer) Read(out []byte) (int, error) {
	volume, _ := m.startWaiting()
	return m.mix(out, volume), nil
}

// startWaiting starts the cues that are waiting. It returns the volume, and whether it has stopped the earlier clips.
func (m *mixer) startWaiting() (volume float32, stopped bool) {
	m.mu.Lock()
	cues, volume, stopped := m.waiting, 1-m.quieter, m.stopsClips
	m.waiting, m.stopsClips = nil, false
	m.mu.Unlock()
	if stopped {
		m.dropClips()
	}
	for _, cue := range cues {
		m.start(cue)
	}
	return volume, stopped
}

func (m *mixer) dropClips() {
	m.voices = slices.DeleteFunc(m.voices, func(v playing) bool { return v.clip != nil })
}

// mix writes the next samples, and returns how many bytes they take.
func (m *mixer) mix(out []byte, volume float32) int {
	m.sums = append(m.sums[:0], make([][2]float32, len(out)/frameBytes)...)
	for i := range m.voices {
		v := &m.voices[i]
		for j := range min(v.left(), len(m.sums)) {
			sample := v.next()
			m.sums[j][0] += sample * v.gains[0]
			m.sums[j][1] += sample * v.gains[1]
		}
	}
	m.voices = slices.DeleteFunc(m.voices, func(v playing) bool { return v.left() <= 0 })
	for i, sum := range m.sums {
		for ear, sample := range sum {
			// Many sounds at once are squeezed rather than clipped. Ears hear the square of a volume as even steps.
			sample *= volume * volume / float32(math.Sqrt(float64(1+sample*sample)))
			binary.LittleEndian.PutUint32(out[i*frameBytes+4*ear:], math.Float32bits(sample))
		}
	}
	return len(m.sums) * frameBytes
}

// start takes the place of the sound that is nearest its end, if there is no other.
func (m *mixer) start(cue Cue) {
	v := playing{clip: cue.Clip, step: float64(cmp.Or(cue.Pitch, 1))}
	near := 1 - cue.Metres/Earshot
	gain := near * near * (1 - cue.Hush) * math.Sqrt2
	if cue.Clip == nil {
		v.samples = m.nextTake(cue.Kind, cue.Material)
	} else {
		v.step *= float64(ClipRate) / rate
		gain *= clipGain
	}
	// The far ear still hears some, and the two have the same power wherever the sound is.
	right, left := math.Sincos(float64(1+0.7*min(max(cue.Pan, -1), 1)) * math.Pi / 4)
	v.gains = [2]float32{gain * float32(left), gain * float32(right)}
	if len(m.voices) < maxVoices {
		m.voices = append(m.voices, v)
		return
	}
	shortest := &m.voices[0]
	for i := range m.voices {
		if m.voices[i].left() < shortest.left() {
			shortest = &m.voices[i]
		}
	}
	*shortest = v
}

func (m *mixer) nextTake(kind Kind, material Material) []float32 {
	if len(blows[kind]) == 0 {
		material = 0
	}
	m.played[kind]++
	take := m.played[kind] % takes
	samples := &m.made[kind][material][take]
	if *samples == nil {
		*samples = synthesise(recipe(kind, material), uint64(take))
	}
	return *samples
}
