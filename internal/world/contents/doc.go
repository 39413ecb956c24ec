// Package contents is the saved form of what blocks hold: a chest's stacks, a sign's text, and a mod's memo.
//
//	value := contents.EncodeSign(contents.Sign{Front: "Bakery"})
//	sign, err := contents.DecodeSign(value)
//
// The simulation, imports and the builder's tools all pass such values around as bytes. Nil is a block that holds
// nothing.
package contents

import "encoding/json"

// encode is for values that JSON can always hold.
func encode[T []Slot | Sign](value T) []byte {
	data, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return data
}
