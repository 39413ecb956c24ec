package mods

// formState is the forms that players have been shown.
type formState struct{}

// FormWorld is what forms need of the simulation.
type FormWorld interface{}

// FormOrder shows or closes a form.
type FormOrder struct{}

func formAPI() subject { return subject{title: "Forms"} }
