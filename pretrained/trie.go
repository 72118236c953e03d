package pretrained

import "slices"

// A trie finds the tokens that a text starts with. It is a double array: the
// child of a node for a byte is at the node's base plus the byte. Nodes are
// placed depth first, so that a word's path lies in few cache lines.
type trie []node

type node struct {
	base   int32
	parent int32 // plus 1; 0 marks a free place
	id     int32 // of the token that ends here, or noID
}

const (
	root    = 0
	nowhere = -1
)

// child returns the node that a byte leads to, or nowhere.
func (t trie) child(from int32, c byte) int32 {
	to := t[from].base + int32(c)
	if uint32(to) >= uint32(len(t)) || t[to].parent != from+1 {
		return nowhere
	}
	return to
}

// walk returns the node that prefix leads to, or nowhere.
func (t trie) walk(prefix []byte) int32 {
	at := int32(root)
	for i := 0; i < len(prefix) && at != nowhere; i++ {
		at = t.child(at, prefix[i])
	}
	return at
}

// id returns the id of a whole token, or noID.
func (t trie) id(token []byte) int32 {
	if at := t.walk(token); at != nowhere {
		return t[at].id
	}
	return noID
}

// longest returns the longest token that leads on from a node along text, or noID and 0.
func (t trie) longest(at int32, text []byte) (id int32, size int) {
	id = noID
	for i := 0; i < len(text) && at != nowhere; i++ {
		at = t.child(at, text[i])
		if at != nowhere && t[at].id != noID {
			id, size = t[at].id, i+1
		}
	}
	return id, size
}

// A trieBuilder sorts the tokens by one byte at each node, as it places the node's children.
type trieBuilder struct {
	nodes     trie
	firstFree int
	spare     []trieItem
	labels    []byte
}

// A trieItem is what is left of a token below some node.
type trieItem struct {
	rest string
	id   int32
}

// newTrie gives a token that is listed twice its later id.
func newTrie(tokens []string, ids []int32) trie {
	items, size := make([]trieItem, len(tokens)), 0
	for i, token := range tokens {
		items[i], size = trieItem{token, ids[i]}, size+len(token)
	}
	b := trieBuilder{nodes: make(trie, 1, size/2+512), spare: make([]trieItem, len(items))}
	b.nodes[root].parent = nowhere
	b.build(root, items)
	return b.nodes
}

func (b *trieBuilder) build(at int32, items []trieItem) {
	if len(items) > 1 {
		b.sort(items)
	}
	b.nodes[at].id = noID
	for len(items) > 0 && items[0].rest == "" {
		b.nodes[at].id, items = items[0].id, items[1:]
	}
	if len(items) == 0 {
		return
	}
	b.labels = b.labels[:0]
	for i, item := range items {
		if i == 0 || item.rest[0] != items[i-1].rest[0] {
			b.labels = append(b.labels, item.rest[0])
		}
	}
	base := b.place(at, b.labels)
	for len(items) > 0 {
		label, n := items[0].rest[0], 0
		for ; n < len(items) && items[n].rest[0] == label; n++ {
			items[n].rest = items[n].rest[1:]
		}
		b.build(base+int32(label), items[:n])
		items = items[n:]
	}
}

// rank puts the tokens that have ended before all others.
func (item trieItem) rank() int {
	if item.rest == "" {
		return 0
	}
	return 1 + int(item.rest[0])
}

// sort orders items by their first byte, and is stable.
func (b *trieBuilder) sort(items []trieItem) {
	const few = 20
	if len(items) <= few {
		slices.SortStableFunc(items, func(x, y trieItem) int { return x.rank() - y.rank() })
		return
	}
	var starts [258]int32
	for _, item := range items {
		starts[item.rank()+1]++
	}
	if int(starts[items[0].rank()+1]) == len(items) {
		return
	}
	for i := 1; i < len(starts); i++ {
		starts[i] += starts[i-1]
	}
	for _, item := range items {
		b.spare[starts[item.rank()]] = item
		starts[item.rank()]++
	}
	copy(items, b.spare)
}

// place finds the first base, near the end of the array, at which every label has a free place.
func (b *trieBuilder) place(parent int32, labels []byte) (base int32) {
	const near = 256
	isTaken := func(at int) bool { return at < len(b.nodes) && b.nodes[at].parent != 0 }
	b.firstFree = max(b.firstFree, len(b.nodes)-near)
	for isTaken(b.firstFree) {
		b.firstFree++
	}
	first := b.firstFree - int(labels[0])
	for slices.ContainsFunc(labels, func(label byte) bool { return isTaken(first + int(label)) }) {
		first++
	}
	for len(b.nodes) <= first+int(labels[len(labels)-1]) {
		b.nodes = append(b.nodes, node{})
	}
	for _, label := range labels {
		b.nodes[first+int(label)].parent = parent + 1
	}
	b.nodes[parent].base = int32(first)
	return int32(first)
}
