package corpus_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/assay/assay/corpus"
)

func BenchmarkScan(b *testing.B) {
	english, chinese := "A tense story with a fine score. ", "主队在加时赛中绝杀对手，晋级四强。"
	for _, c := range []struct{ name, header, row string }{
		{"articles.txt", "", "体育\t" + strings.Repeat(chinese, 50) + "\n"},
		{"reviews.txt", "", "pos\t" + strings.Repeat(english, 40) + "\n"},
		{"titles.txt", "", chinese + "\t3\n"},
		{"quoted.csv", "text,label\n", `"` + strings.Repeat(english, 10) + `""So"", yes",pos` + "\n"},
		{"reviews.jsonl", "", `{"text":"` + strings.Repeat(english, 10) + `","label":"pos"}` + "\n"},
		{"fasttext.txt", "", "__label__pos " + strings.Repeat(english, 10) + "\n"},
	} {
		b.Run(c.name, func(b *testing.B) {
			path, content := filepath.Join(b.TempDir(), c.name), c.header+strings.Repeat(c.row, 32<<20/len(c.row))
			if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
				b.Fatal(err)
			}
			s := open(b, corpus.Options{}, path)
			b.SetBytes(int64(len(content)))
			b.ReportAllocs()
			for b.Loop() {
				if _, err := countRows(b, s); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func countRows(t testing.TB, s *corpus.Source) (rows int, err error) {
	err = corpus.Scan(t.Context(), s, func(_ int, batch []corpus.Row) (int, error) { return len(batch), nil },
		func(n int) error { rows += n; return nil })
	return rows, err
}

func open(t testing.TB, options corpus.Options, paths ...string) *corpus.Source {
	t.Helper()
	s, err := corpus.Open(t.Context(), options, paths...)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.Close)
	return s
}
