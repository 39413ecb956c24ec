package client

import (
	"fmt"
	"unicode/utf8"

	"terrace.example/terrace/protocol"
)

// Form returns the form that a mod is showing the player, or nil. It must not be changed.
func (c *Client) Form() *protocol.Form {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.play.form
}

// AnswerForm presses one of a form's buttons or, with no button, closes the form. A field that is left out of values
// has its default. Done, if set, is told once the mod has acted on the answer, or why it was refused.
func (c *Client) AnswerForm(form protocol.FormID, button string, values []protocol.FormValue, done func(error)) {
	answer := &protocol.FormAnswer{Form: form, Button: button, Values: values}
	if err := checkSendable(answer); err != nil {
		if done != nil {
			done(err)
		}
		return
	}
	c.request("", func(id protocol.RequestID) protocol.Message {
		answer.ID = id
		return answer
	}, done)
}

// checkSendable returns an error for an answer that the server could not read, and would drop the client for.
func checkSendable(answer *protocol.FormAnswer) error {
	if len(answer.Values) > protocol.MaxFormValues {
		return fmt.Errorf("an answer holds at most %d values", protocol.MaxFormValues)
	}
	texts := []string{answer.Button}
	for _, v := range answer.Values {
		texts = append(texts, v.Name, v.Value)
	}
	for _, text := range texts {
		if len(text) > protocol.MaxText || !utf8.ValidString(text) {
			return fmt.Errorf("%.40q is not UTF-8 text of at most %d bytes", text, protocol.MaxText)
		}
	}
	const roomForID = 8
	if len(protocol.Encode(nil, answer))+roomForID > protocol.MaxClientMessage {
		return fmt.Errorf("the answer is longer than the limit of %d bytes", protocol.MaxClientMessage)
	}
	return nil
}
