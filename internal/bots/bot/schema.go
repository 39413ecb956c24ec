package bot

import (
	"encoding/json"
	"reflect"

	"github.com/google/jsonschema-go/jsonschema"
)

// descriptions says what the fields of one type mean, by their names in JSON.
type descriptions map[string]string

var (
	commandFields = descriptions{
		"id":   "Any JSON value. A command that has one is answered by an event with the same.",
		"dir":  "move: DX and DZ in world axes, held until the next move or goto.",
		"to":   "goto: X, Y and Z of the feet, or X and Z for any height.",
		"near": "goto: how many metres from there will do.",
		"at":   "X, Y and Z of a block. Without it, apply uses a mod's item in the air.",
		"text": "chat: a line, or a command after a slash. write: up to four lines, with newlines between. " +
			"pin and unpin: its name.",
		"look":   "look and shoot: yaw and pitch, in degrees.",
		"back":   "write: on the back of the sign, and not its front.",
		"into":   "transfer: a slot. Without it, wherever there is room on the other side.",
		"count":  "transfer and throw: without it, the whole stack. find: the most places to give, 64 without it.",
		"block":  "A block's name, with a state after a colon if need be. For find, a bare name matches every state.",
		"radius": "In metres. find takes up to 64, and 32 without it.",
		"form":   "answer: the number in the form's event.",
		"button": "answer: the name of the one to press. Without it, the form is closed.",
		"values": "answer: by each field's name, its text, an option's name, or true or false. " +
			"A field that is left out has its default.",
	}
	observationFields = descriptions{
		"self":          "What the server last confirmed of the bot's player.",
		"entities":      "The players, creatures and drops that are near.",
		"friends":       "Where its friends were up to a second ago, at any distance.",
		"events":        "All since the last observation.",
		"pending_cells": "Cells that are wanted and have not arrived.",
		"mismatches":    "Predictions that the server contradicted, teleports aside.",
		"transport":     "How input and snapshots travel: udp or tls.",
		"path":          "direct, relayed or forwarded, and then UDP or TLS.",
		"mode":          "creative or survival.",
		"time":          "The time of day, as HH:MM.",
		"time_of_day":   "The part of the day that has passed since midnight, from 0 to 1.",
		"rejoining":     "The connection is lost, and is being sought again.",
		"open_commands": "Commands that are not yet done or rejected.",
	}
	selfFields = descriptions{
		"pos":    "The middle of its feet, in metres.",
		"health": "Up to 20. At 0 it must respawn.",
		"food":   "Up to 20.",
		"air":    "Seconds of breath.",
		"it":     "It has been tagged.",
		"held":   "The slot that is in its hand.",
		"inventory": "Slots 0 to 8 are the hotbar, 9 to 35 the rest, 36 to 62 an open chest, " +
			"and 63 to 68 what it wears.",
		"is": "Any of sleeping, gliding and boating.",
	}
	entityFields = descriptions{
		"kind":   "player, drop, or the name of a creature, such as mob, sheep, pig or prowler.",
		"item":   "What a player holds, or a drop is.",
		"is":     "Any of gliding, boating, sleeping, guarding, young, shorn, fond and winding.",
		"health": "The percentage that a guardian has left.",
	}
	eventFields = descriptions{
		"type": "done or rejected for a command; chat for a player's line; notice for the server's; " +
			"form when a mod shows one, in place of any other; form_closed when it goes.",
		"form":    "form and form_closed: its number, which takes one answer.",
		"fields":  "form: its parts, from the top down.",
		"sound":   "What a mod has played, in an event of the type sound.",
		"private": "The line is for this bot alone.",
		"front":   "read: the text on the front of the sign, if any.",
		"back":    "read: the text on its back, if any.",
		"found":   "find: X, Y and Z of each block, nearest first.",
		"journal": "journal: its bed, graves, pins and lessons.",
		"state":   "A block's, such as a door's facing, unless it is the usual one.",
	}
	formFields = descriptions{
		"button":   "It is a button with this name.",
		"text":     "It is a line of text with this name.",
		"list":     "It is a choice of one option, with this name.",
		"checkbox": "It is a check box with this name.",
		"slots":    "It is the slots of the block at X, Y and Z, which are open as a chest's are.",
		"label":    "What a person reads. With none of the five above, that is all that it is.",
		"default":  "Its value if the answer gives none.",
		"length":   "The most characters in its text.",
	}
)

// add puts the descriptions in the schema of their type.
func (d descriptions) add(to *jsonschema.Schema) {
	for field, description := range d {
		to.Properties[field].Description = description
	}
}

// Schema returns the JSON Schema of both kinds of line.
func Schema() ([]byte, error) {
	anyValue := map[reflect.Type]*jsonschema.Schema{reflect.TypeFor[json.RawMessage](): {}}
	options := &jsonschema.ForOptions{TypeSchemas: anyValue}
	observation, err := jsonschema.For[Observation](options)
	if err != nil {
		return nil, err
	}
	observationFields.add(observation)
	selfFields.add(observation.Properties["self"])
	entityFields.add(observation.Properties["entities"].Items)
	eventFields.add(observation.Properties["events"].Items)
	formFields.add(observation.Properties["events"].Items.Properties["fields"].Items)
	allowMore(observation)

	command, err := jsonschema.For[Command](options)
	if err != nil {
		return nil, err
	}
	commandFields.add(command)
	for _, name := range verbNames() {
		command.Properties["cmd"].Enum = append(command.Properties["cmd"].Enum, name)
	}

	return json.MarshalIndent(&jsonschema.Schema{
		Schema:      "https://json-schema.org/draft/2020-12/schema",
		Title:       "Terrace bot lines",
		Description: "A bot writes an observation a line, and reads an array of commands a line.",
		Defs: map[string]*jsonschema.Schema{
			"observation": observation,
			"command":     command,
			"commands":    {Type: "array", Items: &jsonschema.Schema{Ref: "#/$defs/command"}},
		},
		OneOf: []*jsonschema.Schema{{Ref: "#/$defs/observation"}, {Ref: "#/$defs/commands"}},
	}, "", "  ")
}

// allowMore lets later releases add fields.
func allowMore(s *jsonschema.Schema) {
	s.AdditionalProperties = nil
	if s.Items != nil {
		allowMore(s.Items)
	}
	for _, property := range s.Properties {
		allowMore(property)
	}
}
