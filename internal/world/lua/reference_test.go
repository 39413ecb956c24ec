package lua

import (
	"flag"
	"fmt"
	"os/exec"
	"strings"
	"testing"
)

var (
	firstSeed = flag.Uint64("seed", 1, "the seed of the first generated program")
	programs  = flag.Int("programs", 400, "how many generated programs to compare with lua5.1")
)

// referenceDriver runs each program that it is given with globals of its own, and the sandbox's print.
const referenceDriver = `
local function run(source)
	local globals = setmetatable({}, {__index = _G})
	function globals.print(...)
		local parts = {...}
		for i = 1, select("#", ...) do parts[i] = tostring(parts[i]) end
		io.write(table.concat(parts, " "), "\n")
	end
	local chunk, err = loadstring(source, "=mods/m/init.lua")
	if chunk then err = select(2, pcall(setfenv(chunk, globals))) end
	io.write(err and "failed: " .. err .. "\n" or "", "\0")
end
`

// reference returns what each of some programs prints in the reference interpreter.
func reference(t *testing.T, sources ...string) []string {
	t.Helper()
	path, err := exec.LookPath("lua5.1")
	if err != nil {
		t.Skip("lua5.1 is not installed")
	}
	var input strings.Builder
	input.WriteString(referenceDriver)
	for _, source := range sources {
		fmt.Fprintf(&input, "run[=====[\n%s]=====]\n", source)
	}
	command := exec.CommandContext(t.Context(), path, "-")
	command.Stdin = strings.NewReader(input.String())
	printed, err := command.CombinedOutput()
	outputs := strings.Split(string(printed), "\x00")
	if err != nil || len(outputs) != len(sources)+1 {
		t.Fatalf("lua5.1 ran %d of %d programs: %v: %.500s", len(outputs)-1, len(sources), err, outputs[len(outputs)-1])
	}
	return outputs[:len(sources)]
}

// transcript is reference, for one program in the sandbox.
func transcript(source string) string {
	s := newScript(source)
	if err := s.Require("init", ample); err != nil {
		s.printed = append(s.printed, "failed: "+err.Error())
	}
	return strings.Join(append(s.printed, ""), "\n")
}

func firstDifference(got, want string) string {
	ours, theirs := strings.Split(got, "\n"), strings.Split(want, "\n")
	i := 0
	for i < min(len(ours), len(theirs))-1 && ours[i] == theirs[i] {
		i++
	}
	return fmt.Sprintf("line %d of the output is\n\t%s\nand lua5.1 prints\n\t%s", i+1, ours[i], theirs[i])
}

func TestGeneratedProgramsPrintWhatLuaPrints(t *testing.T) {
	const batch = 500
	differing, lines := 0, 0
	for done := 0; done < *programs; done += batch {
		first := *firstSeed + uint64(done)
		sources := make([]string, min(batch, *programs-done))
		for i := range sources {
			sources[i] = generate(first + uint64(i))
		}
		for i, want := range reference(t, sources...) {
			lines += strings.Count(want, "\n")
			got := transcript(sources[i])
			if got == want && !strings.Contains(want, "failed: ") {
				continue
			}
			differing++
			if differing <= 5 {
				t.Errorf("-seed %d -programs 1: %s", first+uint64(i), firstDifference(got, want))
			}
			if *programs == 1 {
				t.Log(sources[i], want)
			}
		}
	}
	t.Logf("%d of %d programs differ, in %d lines of output", differing, *programs, lines)
	if lines < 20**programs && *programs > 1 {
		t.Error("the programs end too soon to test much")
	}
}
