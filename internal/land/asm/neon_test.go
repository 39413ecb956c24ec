package main

import (
	"fmt"
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

func TestWordsAreWhatTheirCommentsSay(t *testing.T) {
	if _, err := exec.LookPath("llvm-mc"); err != nil {
		t.Skip("this needs LLVM's assembler, llvm-mc")
	}
	var words, mnemonics []string
	pattern := regexp.MustCompile(`WORD \$0x(\w+) // (.*)`)
	for _, text := range generate() {
		for _, match := range pattern.FindAllStringSubmatch(text, -1) {
			words, mnemonics = append(words, match[1]), append(mnemonics, match[2])
		}
	}
	assembler := exec.Command("llvm-mc", "-triple=aarch64", "-show-encoding")
	assembler.Stdin = strings.NewReader(strings.Join(mnemonics, "\n"))
	out, err := assembler.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	encodings := regexp.MustCompile(`encoding: \[0x(..),0x(..),0x(..),0x(..)]`).FindAllStringSubmatch(string(out), -1)
	if len(words) == 0 || len(encodings) != len(words) {
		t.Fatalf("%d words gave %d encodings", len(words), len(encodings))
	}
	for i, b := range encodings {
		if want := fmt.Sprint(b[4], b[3], b[2], b[1]); words[i] != want {
			t.Errorf("%s is %s, not %s", mnemonics[i], want, words[i])
		}
	}
}
