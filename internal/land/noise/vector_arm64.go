package noise

// Every arm64 processor that Go runs on has NEON.
func vectorKernels() []Kernel { return []Kernel{vector("neon", planeNEON, volumeNEON)} }
