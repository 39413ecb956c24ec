package protocol

import (
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"strings"
	"testing"

	"terrace.example/terrace/internal/testkit/golden"
)

func described(example Message) (name string, fields []field) {
	kind, c := reflect.TypeOf(example).Elem(), &codec{mode: describing}
	reflect.New(kind).Interface().(Message).fields(c)
	return kind.Name(), c.fields
}

func prose(fields []field) string {
	var parts []string
	for _, f := range fields {
		part := fmt.Sprintf("`%s` %s", f.name, f.encoding)
		if f.limit > 0 {
			part += fmt.Sprintf(" ≤ %d", f.limit)
		}
		if f.each != nil {
			part += " of (" + prose(f.each) + ")"
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, ", ")
}

func TestDocsGiveTheWireFormat(t *testing.T) {
	text := "\n| kind | message | sender, channel | fields |\n|---|---|---|---|\n"
	for i, m := range messages {
		name, fields := described(m.example)
		text += fmt.Sprintf("| %d | %s | %s | %s |\n", i+1, name, m.way, prose(fields))
	}
	text += "\n| sample field | bits when whole | unit |\n|---|---|---|\n"
	for _, f := range SampleFields {
		text += fmt.Sprintf("| `%s` | %d | %s |\n", f.Name, f.Bits, f.Unit)
	}
	golden.CheckSection(t, "../docs/protocol.md", text)
}

type schema struct {
	Schema     string            `json:"$schema,omitempty"`
	Title      string            `json:"title,omitempty"`
	Kind       int               `json:"x-kind,omitempty"`
	Encoding   string            `json:"x-encoding,omitempty"`
	Bits       uint8             `json:"x-bits,omitempty"`
	Type       string            `json:"type,omitempty"`
	Minimum    *int64            `json:"minimum,omitempty"`
	Maximum    int64             `json:"maximum,omitempty"`
	MaxLength  int               `json:"maxLength,omitempty"`
	MaxItems   int               `json:"maxItems,omitempty"`
	Items      *schema           `json:"items,omitempty"`
	Required   []string          `json:"required,omitempty"` // in the order of the wire
	Properties map[string]schema `json:"properties,omitempty"`
	AnyOf      []schema          `json:"anyOf,omitempty"`
	Defs       map[string]schema `json:"$defs,omitempty"`
}

func object(fields []field) schema {
	ranges := map[string][2]int64{
		"int8": {math.MinInt8, math.MaxInt8}, "int16": {math.MinInt16, math.MaxInt16},
		"uint8": {0, math.MaxUint8}, "uint16": {0, math.MaxUint16}, "uint32": {0, math.MaxUint32},
		"uint64": {}, "uvarint": {},
	}
	o := schema{Type: "object", Properties: map[string]schema{}}
	for _, f := range fields {
		s := schema{Encoding: f.encoding, Type: "integer"}
		switch limits, bounded := ranges[f.encoding]; {
		case bounded:
			s.Minimum, s.Maximum = &limits[0], limits[1]
		case f.encoding == "float32":
			s.Type = "number"
		case f.encoding == "list" || f.encoding == "rows":
			s.Type, s.MaxItems, s.Items = "array", f.limit, new(object(f.each))
		case f.encoding != "varint":
			s.Type, s.MaxLength = "string", f.limit
		}
		o.Required = append(o.Required, f.name)
		o.Properties[f.name] = s
	}
	return o
}

func TestSchemaGivesTheWireFormat(t *testing.T) {
	sample := object(nil)
	for _, f := range SampleFields {
		sample.Required = append(sample.Required, f.Name)
		sample.Properties[f.Name] = schema{Type: "integer", Title: f.Unit, Bits: f.Bits}
	}
	root := schema{
		Schema: "https://json-schema.org/draft/2020-12/schema",
		Title:  fmt.Sprint("Terrace protocol ", Version),
		Defs:   map[string]schema{"Sample": sample},
	}
	for i, m := range messages {
		name, fields := described(m.example)
		s := object(fields)
		s.Title, s.Kind = name, i+1
		root.AnyOf = append(root.AnyOf, s)
	}
	text, err := json.MarshalIndent(root, "", " ")
	if err != nil {
		t.Fatal(err)
	}
	golden.Check(t, "../docs/protocol.schema.json", string(text)+"\n")
}
