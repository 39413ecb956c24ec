package console

import (
	"fmt"
	"strings"
)

func help(c *call, topic string) (string, error) {
	if topic == "" {
		c.tellCommands()
		return strings.Join(c.Table.Usages(c.privileges(), c.addedPrivileges()), "; "), nil
	}
	forms, err := c.Table.find(strings.TrimPrefix(topic, "/"))
	if err != nil {
		return "", err
	}
	for _, form := range forms.allowed(c.privileges()) {
		c.tell("/%s  –  %s", form.usage, form.about)
	}
	if len(c.prose) == 0 {
		c.tell("You do not have the %v privilege, which /%s needs.", forms[0].needs, forms[0].name())
	}
	var parts []string
	for _, form := range forms {
		part := form.usage + ": " + form.about
		if form.needs != 0 {
			part += fmt.Sprintf(" (a player needs the %v privilege)", form.needs)
		}
		parts = append(parts, part)
	}
	if forms[0].name() == "grant" {
		added, err := c.describeModPrivileges()
		return strings.Join(append(parts, added...), "; "), err
	}
	return strings.Join(parts, "; "), nil
}

// tellCommands gives a line for each topic, with the commands in it that the sender may use.
func (c *call) tellCommands() {
	var topics []string
	inTopic := map[string]string{}
	for _, form := range c.Table.allowed(c.privileges(), c.addedPrivileges()) {
		name := " /" + form.name()
		if form.topic == networkTopic && !c.Network.Connected() || strings.HasSuffix(inTopic[form.topic], name) {
			continue
		}
		if inTopic[form.topic] == "" {
			topics = append(topics, form.topic)
		}
		inTopic[form.topic] += " " + name
	}
	for _, topic := range topics {
		c.tell("%s:%s", topic, inTopic[topic])
	}
	c.tell("Type /help and a command to see what it does.")
}
