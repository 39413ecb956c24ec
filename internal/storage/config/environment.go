package config

import (
	"errors"
	"fmt"
	"reflect"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

// variableOf returns the name of the environment variable that overrides a setting.
func variableOf(key string) string { return "TERRACE_" + strings.ToUpper(key) }

// ReadEnvironment overrides the settings that have a variable which is not empty.
func (s *Settings) ReadEnvironment(getenv func(string) string) error {
	for field, setting := range reflect.ValueOf(s).Elem().Fields() {
		name := variableOf(field.Tag.Get("toml"))
		text := strings.TrimSpace(getenv(name))
		if text == "" {
			continue
		}
		if err := setFromText(setting, text); err != nil {
			return fmt.Errorf("%s is %.40q; %w", name, text, err)
		}
		if _, err := s.Check(); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	return nil
}

func setFromText(setting reflect.Value, text string) (err error) {
	switch to := setting.Addr().Interface().(type) {
	case *string:
		*to = text
	case *Text:
		to.Value = text
	case *int:
		*to, err = strconv.Atoi(text)
		if err != nil {
			return errors.New("it must be a whole number")
		}
	case *bool:
		*to, err = strconv.ParseBool(text)
		if err != nil {
			return errors.New("it must be true or false")
		}
	case *map[string]Rank:
		var only Settings
		err = toml.NewDecoder(strings.NewReader("ranks = " + text)).DisallowUnknownFields().Decode(&only)
		if err != nil {
			return errors.New(`write it like { builder = { prefix = "[Builder]", privileges = ["fly"] } }`)
		}
		*to = only.Ranks
	default:
		panic(fmt.Sprintf("config: a %T cannot be read from the environment", to))
	}
	return nil
}
