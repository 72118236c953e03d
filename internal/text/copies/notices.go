package copies

import "github.com/assay/assay/notice"

var badSimilarity = notice.Define(notice.Misuse, "copies_bad_similarity",
	"{--similarity} must be from {least} to 1, not {value}",
	"{--similarity} 必须在 {least} 到 1 之间，而不是 {value}")

// CheckSimilarity refuses a threshold that is no similarity, or so low that most pairs would have to be compared.
func CheckSimilarity(similarity float64) error {
	const least = 0.1
	if similarity >= least && similarity <= 1 {
		return nil
	}
	return badSimilarity.Err(least, similarity)
}
