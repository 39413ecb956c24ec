package texture

import "sync"

// CloudSize is the edge of the cloud texture, in texels.
const CloudSize = 512

// Clouds returns a tile of sky, in RGBA, which is not to be changed.
var Clouds = sync.OnceValue(drawClouds)

func drawClouds() []byte {
	density := make([]float32, CloudSize*CloudSize)
	// Each octave is drawn a row at a time from its small lattice, which is quick enough for a start.
	for size, weight := 64, float32(0.62); size >= 2; size, weight = size/2, weight*0.62 {
		period := CloudSize / size
		ease, line := make([]float32, size), make([]float32, period+1)
		for i := range ease {
			f := (float32(i) + 0.5) / float32(size)
			ease[i] = f * f * (3 - 2*f)
		}
		for y := range CloudSize {
			for i := range line {
				a := luck(uint32(size), i, y/size, period)
				line[i] = weight * (a + (luck(uint32(size), i, y/size+1, period)-a)*ease[y%size])
			}
			for i := range period {
				for x, t := range ease {
					density[y*CloudSize+i*size+x] += line[i] + (line[i+1]-line[i])*t
				}
			}
		}
	}
	texels := make([]byte, 0, 4*len(density))
	for _, d := range density {
		bright := toByte(1.06 - 0.3*max(d-0.2, 0))
		texels = append(texels, bright, bright, bright, toByte(min((d-0.14)*4.2, 0.94)))
	}
	return texels
}
