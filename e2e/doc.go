// Package e2e tests the two commands as people run them: real processes, sockets, files and a
// window. It also holds the project to its own conventions.
package e2e
