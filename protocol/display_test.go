package protocol

func displaySamples() []Message {
	key, at := DisplayKey{1, WorldMark, 2, "hill", true}, Vec{1, -2, 3}
	return []Message{
		&Display{true, []DisplayKey{key}, []DisplayItem{{key, "Red", "7", sampleColour, at}}},
		&Cues{[]SoundCue{{"horn", 1, 0.5, 2, 24, at}}, []ParticleCue{{at, 300, "a", sampleColour, 1, 2, 3, -4, 5}}},
		&WantSound{1, 2},
		&SoundData{1, 2, 3, []byte{4}},
	}
}
