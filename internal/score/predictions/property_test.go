package predictions_test

import (
	"encoding/csv"
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/assay/assay/internal/text/label"
	"github.com/assay/assay/metrics"
	"github.com/assay/assay/report"
	"github.com/assay/assay/rule"
)

var draws = flag.Int("draws", 200, "how many files TestAnyLayoutGivesTheRightReportOrARefusal draws")

var awkwardClasses = [][]string{
	{"0", "1", "2", "3", "4"}, {"1", "2", "3", "4", "5"}, {"0", "1", "10", "11", "2"}, {"neg", "pos", "mixed", "none of it", "n"},
	{"LABEL_0", "LABEL_1", "LABEL_10", "LABEL_2", "LABEL_11"}, {"class_a", "a", "label_1", "x_prob", "s"},
	{"体育", "财经", "Sci/Tech", "very good", "C++"}, {"score", "true", "id", "p", "text"},
}

// A draw is a model's output, and how it was saved.
type draw struct {
	*rand.Rand
	classes     []string // in the order of the scores
	truth, pred []int
	scores      [][]float64
	isTuned     bool

	columns   map[string][]any
	hasScores bool
}

func newDraw(seed uint64) *draw {
	d := &draw{Rand: rand.New(rand.NewPCG(seed, 13)), columns: map[string][]any{}}
	d.classes = slices.Clone(oneOf(d, awkwardClasses...)[:2+d.IntN(4)])
	d.Shuffle(len(d.classes), func(i, j int) { d.classes[i], d.classes[j] = d.classes[j], d.classes[i] })
	skill, offsets := oneOf(d, -2, 0, 1, 3.0), make([]float64, len(d.classes))
	d.isTuned = d.IntN(4) == 0
	for i := 0; i < len(offsets) && d.isTuned; i++ {
		offsets[i] = d.NormFloat64()
	}
	for row := range 30 + d.IntN(oneOf(d, 30, 300)) {
		truth, total := row%len(d.classes), 0.0
		scores, moved := make([]float64, len(d.classes)), make([]float64, len(d.classes))
		for i := range scores {
			scores[i] = math.Exp(d.NormFloat64())
			if i == truth {
				scores[i] *= math.Exp(skill)
			}
			total += scores[i]
		}
		for i := range scores {
			scores[i] /= total
			moved[i] = math.Log(scores[i]) + offsets[i]
		}
		d.truth, d.pred, d.scores = append(d.truth, truth), append(d.pred, rule.Argmax(moved)), append(d.scores, scores)
	}
	return d
}

func oneOf[T any](d *draw, choices ...T) T { return choices[d.IntN(len(choices))] }

func (d *draw) add(name string, cell func(row int) any) {
	d.columns[name] = nil
	for row := range d.truth {
		d.columns[name] = append(d.columns[name], cell(row))
	}
}

// ranked lists a row's places from the highest score down.
func (d *draw) ranked(row int) []int {
	places := d.Perm(len(d.classes))
	slices.SortFunc(places, func(a, b int) int { return int(math.Copysign(1, d.scores[row][b]-d.scores[row][a])) })
	return places
}

func (d *draw) predictsEachClass() bool {
	rows := make([]int, len(d.classes))
	for _, class := range d.pred {
		rows[class]++
	}
	return slices.Min(rows) >= 3
}

// addScores saves them in one of the ways that leave their classes knowable, and reports whether that needs the predictions.
func (d *draw) addScores() (needsPred bool) {
	perClass := func(name func(class string) string, value func(float64) float64) {
		for i, class := range d.classes {
			d.add(name(class), func(row int) any { return value(d.scores[row][i]) })
		}
	}
	same := func(v float64) float64 { return v }
	d.hasScores = true
	switch layout := d.IntN(8); {
	case layout == 0:
		affix := oneOf(d, "prob_%s", "score_%s", "%s_prob", "p(%s)", "probability.%s")
		perClass(func(class string) string { return fmt.Sprintf(affix, class) }, same)
	case layout == 1 && !slices.Contains(d.classes, "score") && !slices.Contains(d.classes, "true") && !label.AllNumbers(d.classes):
		perClass(func(class string) string { return class }, oneOf(d, same, math.Log))
	case layout == 2:
		// Only predictions can show another order than that of the classes.
		order := slices.Clone(d.classes)
		if !d.predictsEachClass() || d.IntN(2) == 0 {
			label.Sort(order)
		}
		d.add("probs", func(row int) any {
			var list []float64
			for _, class := range order {
				list = append(list, d.scores[row][slices.Index(d.classes, class)])
			}
			return list
		})
		return true
	case layout == 3:
		d.add("scores", func(row int) any {
			var list []map[string]any
			for _, i := range d.ranked(row) {
				list = append(list, map[string]any{"label": d.classes[i], "score": d.scores[row][i]})
			}
			return list
		})
	case layout == 4:
		for rank := range d.classes {
			d.add("label_"+strconv.Itoa(rank+1), func(row int) any { return d.classes[d.ranked(row)[rank]] })
			d.add("score_"+strconv.Itoa(rank+1), func(row int) any { return d.scores[row][d.ranked(row)[rank]] })
		}
	case layout == 5 && len(d.classes) == 2 && !d.isTuned:
		d.add(oneOf(d, "score", "confidence", "prob"), func(row int) any { return d.scores[row][d.pred[row]] })
		return true
	case layout == 6 && len(d.classes) == 2:
		d.add(oneOf(d, "score", "confidence"), func(row int) any { return d.scores[row][0] })
		return true
	default:
		d.hasScores = false
		return true
	}
	return false
}

func (d *draw) write(names []string, order []int) string {
	d.Shuffle(len(names), func(i, j int) { names[i], names[j] = names[j], names[i] })
	var text strings.Builder
	out, isJSON := csv.NewWriter(&text), d.IntN(3) == 0
	out.Comma = oneOf(d, ',', '\t')
	if !isJSON {
		_ = out.Write(names)
	}
	for _, row := range order {
		object, cells := map[string]any{}, make([]string, len(names))
		for i, name := range names {
			object[name] = d.columns[name][row]
			encoded, _ := json.Marshal(object[name])
			cells[i] = string(encoded)
			if word, isWord := object[name].(string); isWord {
				cells[i] = word
			}
		}
		if isJSON {
			_ = json.NewEncoder(&text).Encode(object)
		} else {
			_ = out.Write(cells)
		}
	}
	out.Flush()
	return text.String()
}

func (d *draw) save() (map[string]string, spec) {
	if needsPred := d.addScores(); needsPred || d.isTuned || d.IntN(2) == 0 {
		d.add(oneOf(d, "pred", "y_pred", "Predicted Label"), func(row int) any { return d.classes[d.pred[row]] })
	}
	for range d.IntN(3) {
		scale := oneOf(d, 1, 3, 100.0)
		d.add(oneOf(d, "w", "loss", "latency"), func(int) any { return scale * d.Float64() })
	}
	key, truth := oneOf(d, "uid", "custom_id", "file"), oneOf(d, "truth", "y_true", "gold")
	d.add(key, func(row int) any { return fmt.Sprintf("r%d", row) })
	names, inOrder := slices.Sorted(maps.Keys(d.columns)), slices.Sorted(slices.Values(d.Perm(len(d.truth))))
	d.add(truth, func(row int) any { return d.classes[d.truth[row]] })
	if d.IntN(3) > 0 {
		return map[string]string{"f": d.write(append(names, truth), inOrder)}, spec{}
	}
	return map[string]string{"f": d.write(names, d.Perm(len(d.truth))), "g": d.write([]string{key, truth}, inOrder)}, spec{Truth: "g"}
}

// differences compares a report with what the rows give.
func (d *draw) differences(r *report.Report) (found []string) {
	if len(r.Classes) != len(d.classes) || r.Rows != int64(len(d.truth)) {
		return []string{fmt.Sprintf("%d classes in %d rows", len(r.Classes), r.Rows)}
	}
	for _, c := range r.Classes {
		place, hits, scores := slices.Index(d.classes, c.Label), 0.0, []float64{}
		for row, truth := range d.truth {
			if truth == place && d.pred[row] == place {
				hits++
			}
			scores = append(scores, d.scores[row][max(place, 0)])
		}
		if c.TP.Float() != hits {
			found = append(found, fmt.Sprintf("%s has %v hits, not %v", c.Label, c.TP.Float(), hits))
		}
		ranking, _ := metrics.Rank(d.truth, scores, place)
		if d.hasScores && !(math.Abs(c.AUC.Float()-ranking.AUC()) < 1e-9) {
			found = append(found, fmt.Sprintf("%s has the AUC %v, not %v", c.Label, c.AUC.Float(), ranking.AUC()))
		}
	}
	return found
}

func TestAnyLayoutGivesTheRightReportOrARefusal(t *testing.T) {
	t.Chdir(t.TempDir())
	refused, wrong := 0, 0
	for seed := 0; seed < *draws && wrong < 8; seed++ {
		d := newDraw(uint64(seed))
		files, s := d.save()
		r, err := evaluate(t.Context(), files, s, "")
		if err != nil {
			refused++
			if !strings.Contains(err.Error(), "--") {
				t.Errorf("draw %d is refused, and no option is named: %v", seed, err)
			}
			continue
		}
		if found := d.differences(r); found != nil {
			wrong++
			t.Errorf("draw %d of %q (tuned: %v): %s\n%.300s\n%.200q", seed, d.classes, d.isTuned, found[0], files["f"], r.Warnings)
		}
	}
	t.Logf("%d of %d draws were refused", refused, *draws)
	if 10*refused > *draws {
		t.Error("that is more than a tenth")
	}
}
