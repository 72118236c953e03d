package scoring

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"
)

// A stamp identifies the rows of one run of eval: it is a digest of their state
// and their origin. It takes no chance or time, so the same input gives the same bytes.
type stamp struct {
	Digest string `json:"digest"`
	// Anonymous says that the rows had no origin, so that another shard may have the same digest.
	Anonymous bool `json:"anonymous,omitzero"`
}

func newStamp(origin string, content ...[]byte) stamp {
	const size = 12
	h := sha256.New()
	h.Write([]byte(origin))
	for _, part := range content {
		h.Write(part)
	}
	return stamp{hex.EncodeToString(h.Sum(nil)[:size]), origin == ""}
}

func compareStamps(a, b stamp) int { return strings.Compare(a.Digest, b.Digest) }

// takeStamps refuses rows that s has already.
func (s *State) takeStamps(other *State) error {
	for _, added := range other.stamps {
		at, found := slices.BinarySearchFunc(s.stamps, added, compareStamps)
		if found && !added.Anonymous {
			return copiedState.Err()
		}
		s.stamps = slices.Insert(s.stamps, at, added)
	}
	return nil
}

// MayRepeat reports whether s is made of equal states that cannot be told from copies.
func (s *State) MayRepeat() bool { return len(slices.Compact(slices.Clone(s.stamps))) < len(s.stamps) }
