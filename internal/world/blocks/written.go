package blocks

import (
	"terrace.example/terrace/internal/world/contents"
	"terrace.example/terrace/internal/world/sim"
)

// A written block, such as a sign, keeps the text that players write on it. Its row needs the Writable trait.
func init() { define("written", sim.Behaviour{Data: contents.SignKind}) }
