package bot

import (
	"errors"
	"testing"
)

func TestCommandWithNoIDIsAnsweredOnlyWithAResultOrARefusal(t *testing.T) {
	b := New("ada")
	o := &order{Command: new(Command), Bot: b}
	o.done(nil)
	o.tell(Event{}, nil) // as for a blank sign
	o.done(errors.New("no"))
	if len(b.events) != 2 || b.events[0].Type != "done" || b.events[1].Type != "rejected" {
		t.Errorf("the events are %v", b.events)
	}
}
