// Package shaders holds Terrace's GLSL 4.10 programs.
//
//	vertex, fragment, err := shaders.Source("terrain", "FAR")
//
// A program is one file, compiled once for each stage with VERTEX or FRAGMENT defined.
package shaders

import (
	"embed"
	"fmt"
	"strings"
)

//go:embed *.glsl
var files embed.FS

// Source returns a program's two stages, with the given names defined in both.
func Source(program string, defines ...string) (vertex, fragment string, err error) {
	shared, err := files.ReadFile("air.glsl")
	if err != nil {
		return "", "", err
	}
	body, err := files.ReadFile(program + ".glsl")
	if err != nil {
		return "", "", fmt.Errorf("there is no shader program %q", program)
	}
	stage := func(name, direction string) string {
		lines := append([]string{"#version 410 core", name, "VARYING " + direction}, defines...)
		return fmt.Sprintf("%s\n%s#line 1\n%s", strings.Join(lines, "\n#define "), shared, body)
	}
	return stage("VERTEX", "out"), stage("FRAGMENT", "in"), nil
}
