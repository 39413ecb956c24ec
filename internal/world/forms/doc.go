// Package forms holds the rules for the forms that mods show, which need neither Lua nor a world.
//
//	err := forms.Check(form)                // before the server shows it
//	forms.MakePrintable(form)               // on both ends
//	values, err := forms.Read(form, answer) // before the mod hears of an answer
package forms
