package assay

import "github.com/assay/assay/notice"

var (
	englishNote    = notice.Define(notice.Note, "english_note", "{text}", "{text}")
	englishVerdict = notice.Define(notice.Verdict, "english_verdict", "{text}", "{text}")
	englishWarning = notice.Define(notice.Warning, "english_warning", "{text}", "{text}")
)

// lines passes on the finished English of packages that have no notices yet.
func (j *job) lines(lines ...string) {
	for _, line := range lines {
		j.tell(englishNote.With(line))
	}
}

func (j *job) warningLines(lines ...string) {
	for _, line := range lines {
		j.tell(englishWarning.With(line))
	}
}
