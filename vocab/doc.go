// Package vocab counts tokens, gives them ids, and turns text into ids and back.
//
// A [Vocabulary] carries its [Config]: the tokenizer, the reserved ids, the
// length of a row and the classes. Whoever has the vocabulary therefore encodes
// a text exactly as the training texts were encoded.
//
// [Build] makes one from texts in memory. A [Builder] makes one from a stream,
// or from shards that were counted apart. [Read] and [Vocabulary.Write] handle
// the three forms of file.
//
// Ids go to the reserved tokens first, then to the commonest tokens, with ties
// in order of first appearance. No id depends on the number of cores.
package vocab
