// Command asm writes the assembly of the packages beside it. Run it with "make generate".
//
// A kernel is written once, against [machine], with as many registers as it likes. x86.go turns it into AVX2 or
// AVX-512, and neon.go into NEON. Each kernel follows its package's portable code operation for operation, as all must
// give the same bits.
package main

import (
	"log"
	"os"
	"path/filepath"
)

// generate returns the text of every file, by its path from internal/land.
func generate() map[string]string {
	files := map[string]string{}
	add := func(pkg string, write func(*file, target), targets ...target) {
		f := &file{pkg: pkg, tables: map[string]literal{}}
		for _, t := range targets {
			write(f, t)
		}
		path := filepath.Join(pkg, "kernels_"+targets[0].arch)
		files[path+".s"], files[path+".go"] = f.assembly(), f.declarations()
	}
	add("noise", writeNoise, avx2Target, avx512Target)
	add("noise", writeNoise, neonTarget)
	for _, t := range []target{avx2Target, neonTarget} {
		// The other packages have one kernel for an architecture, so Go can call it by the same name on each.
		t.name = "Vector"
		add("formula", writeFormula, t)
		add("bitplane", writeBitplane, t)
	}
	return files
}

//go:generate go run .

func main() {
	for path, text := range generate() {
		if err := os.WriteFile(filepath.Join("..", path), []byte(text), 0o644); err != nil {
			log.Fatal(err)
		}
	}
}
