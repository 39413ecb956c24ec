package protocol

import "terrace.example/terrace/terrain"

func formSamples() []Message {
	field := FormField{ListField, "a", "b", "c", "d", 300, []FormOption{{"e", "f", "g"}}, terrain.BlockPos{X: -1}, true}
	return []Message{
		&Form{1, "title", []FormField{field}},
		&FormClosed{1},
		&FormAnswer{1, 2, "a", []FormValue{{"b", "c"}}},
	}
}
