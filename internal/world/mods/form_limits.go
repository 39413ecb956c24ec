package mods

const (
	maxFormOrders = 128
	maxFormBytes  = 32 << 10
	maxRow        = 8
	// usualLength is that of a text field that names none.
	usualLength = 100

	// What a form's parts take on the wire besides their texts. The form's own stands for the work of sending one.
	formBytes   = 512
	fieldBytes  = 16
	optionBytes = 6
	slotsBytes  = 2048
	// Forms that have had to wait are sent until they make up waitingFormBytes in a tick.
	waitingFormBytes = 128 << 10

	// What reading, checking and sending them costs, in instructions. A byte of text costs one more.
	formCost   = 100
	fieldCost  = 80
	optionCost = 25
)

// viewerRate is what one player is sent of all mods' forms, so that they cannot fill the player's stream.
var viewerRate = rate{"bytes of forms", 64 << 10, 32 << 10, second}
