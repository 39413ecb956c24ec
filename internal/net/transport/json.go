package transport

import "encoding/json"

// SendJSON sends a value as one frame, and closes a stream whose peer has stopped reading.
func SendJSON[T any](s *Stream, value T) {
	if frame, err := json.Marshal(value); err != nil || !s.Send(frame) {
		s.Close()
	}
}

// ReceiveJSON returns the value in the next frame.
func ReceiveJSON[T any](s *Stream, limit int) (value T, err error) {
	frame, err := s.Receive(limit)
	if err == nil {
		err = json.Unmarshal(frame, &value)
	}
	return value, err
}
