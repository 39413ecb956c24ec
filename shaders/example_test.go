package shaders_test

import (
	"fmt"
	"strings"

	"terrace.example/terrace/shaders"
)

func Example() {
	vertex, _, err := shaders.Source("terrain", "FAR")
	fmt.Println(strings.Split(vertex, "\n")[:4], err)
	// Output: [#version 410 core #define VERTEX #define VARYING out #define FAR] <nil>
}
