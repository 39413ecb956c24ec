// Package shaders holds Terrace's GLSL 4.10 programs.
//
//	vertex, fragment, err := shaders.Source("terrain", "FAR")
//
// A program is one file, compiled once for each stage with VERTEX or FRAGMENT defined. Every program starts with
// air.glsl, and a line such as #include "light.glsl" brings in another shared file. With "#version 300 es" as its first
// line, each is also GLSL ES, for WebGL2.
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
	shared, err := read("air.glsl")
	if err != nil {
		return "", "", err
	}
	body, err := read(program + ".glsl")
	if err != nil {
		return "", "", fmt.Errorf("there is no shader program %q", program)
	}
	stage := func(name, direction string) string {
		lines := append([]string{"#version 410 core", name, "VARYING " + direction}, defines...)
		return fmt.Sprintf("%s\n%s%s", strings.Join(lines, "\n#define "), shared, body)
	}
	return stage("VERTEX", "out"), stage("FRAGMENT", "in"), nil
}

// read returns a file with those that it includes. Each file's lines keep their numbers, for a driver's errors.
func read(name string) (string, error) {
	text, err := files.ReadFile(name)
	if err != nil {
		return "", err
	}
	var whole strings.Builder
	whole.WriteString("#line 1\n")
	for i, line := range strings.Split(string(text), "\n") {
		if quoted, ok := strings.CutPrefix(line, "#include "); ok {
			included, err := read(strings.Trim(quoted, "\"\r"))
			if err != nil {
				return "", err
			}
			line = fmt.Sprintf("%s#line %d", included, i+2)
		}
		whole.WriteString(line + "\n")
	}
	return whole.String(), nil
}
