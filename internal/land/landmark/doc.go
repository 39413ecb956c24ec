// Package landmark places and paints what is built in version 2 of hills.
package landmark
