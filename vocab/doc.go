// Package vocab counts tokens, gives them ids, and turns text into ids and back.
package vocab
