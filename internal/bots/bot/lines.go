package bot

import (
	"context"
	"encoding/json"
	"io"
	"reflect"
	"sync/atomic"

	"github.com/google/jsonschema-go/jsonschema"

	"terrace.example/terrace/internal/text/files"
)

const maxLine = 1 << 20

// Lines is the brain at the other end of JSON lines. It is done when in has ended and every command is
// answered. A goroutine stays until its read of in returns.
func Lines(in io.Reader, out io.Writer) Brain {
	return func(ctx context.Context, body Body) error {
		var ended atomic.Bool
		go func() {
			defer ended.Store(true)
			read(ctx, in, body)
		}()
		encoder := json.NewEncoder(out)
		encoder.SetEscapeHTML(false)
		for {
			last := ended.Load()
			o, err := body.Observe(ctx)
			if err == nil {
				err = encoder.Encode(o)
			}
			if err != nil || last && o.Open == 0 {
				return err
			}
		}
	}
}

func read(ctx context.Context, in io.Reader, body Body) {
	for line, err := range files.Lines(in, maxLine) {
		commands := []Command{{err: err}}
		if err == nil && line == "" {
			continue
		} else if err == nil {
			commands = parse(line)
		}
		for _, c := range commands {
			if body.Do(ctx, c) != nil {
				return
			}
		}
	}
}

// Schema returns the JSON Schema of both kinds of line.
func Schema() ([]byte, error) {
	options := &jsonschema.ForOptions{TypeSchemas: map[reflect.Type]*jsonschema.Schema{reflect.TypeFor[json.RawMessage](): {}}}
	observation, err := jsonschema.For[Observation](options)
	if err != nil {
		return nil, err
	}
	command, err := jsonschema.For[Command](options)
	if err != nil {
		return nil, err
	}
	for _, name := range verbNames() {
		command.Properties["cmd"].Enum = append(command.Properties["cmd"].Enum, name)
	}
	allowMore(observation)
	return json.MarshalIndent(&jsonschema.Schema{
		Schema: "https://json-schema.org/draft/2020-12/schema", Title: "Terrace bot lines",
		Description: "A bot writes an observation a line, and reads an array of commands a line.",
		Defs:        map[string]*jsonschema.Schema{"observation": observation, "command": command, "commands": {Type: "array", Items: &jsonschema.Schema{Ref: "#/$defs/command"}}},
		OneOf:       []*jsonschema.Schema{{Ref: "#/$defs/observation"}, {Ref: "#/$defs/commands"}},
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
