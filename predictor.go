package assay

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"

	"github.com/assay/assay/corpus"
	"github.com/assay/assay/internal/files/input"
	"github.com/assay/assay/internal/text/label"
	"github.com/assay/assay/internal/text/predicted"
	"github.com/assay/assay/internal/work/parallel"
	"github.com/assay/assay/linear"
	"github.com/assay/assay/notice"
	"github.com/assay/assay/rule"
)

// A predictor applies a model to a corpus.
type predictor struct {
	job     *job
	model   *linear.Model
	vectors string       // their path, or ""
	ruling  *modelRuling // or nil
	layout  predicted.Layout
	keep    bool // the answers, in result
	result  PredictResult

	places     map[string]int    // of the model's classes, by its own names for them
	truthNames map[string]string // for the labels of the corpus
	renamed    bool              // result.Classes are not the model's own names

	out   *predicted.Writer // or nil
	tally predictionTally
}

func newPredictor(j *job, model *linear.Model) *predictor {
	p := &predictor{job: j, model: model, result: PredictResult{Classes: model.Classes()}}
	p.places = placesOf(p.result.Classes)
	return p
}

func placesOf(classes []string) map[string]int {
	places := make(map[string]int, len(classes))
	for place, class := range classes {
		places[class] = place
	}
	return places
}

// useNames makes truth and predictions speak alike. Without given names, the model's own
// name the truth. Given ones have named the truth already, and name a model that knows only ids.
func (p *predictor) useNames(given map[string]string) {
	own := p.model.Names()
	if len(given) == 0 {
		p.truthNames = own
		return
	}
	named := mapped(p.result.Classes, func(id string) string { return given[id] })
	p.renamed = len(own) == 0 && !slices.Contains(named, "") && len(placesOf(named)) == len(named)
	if p.renamed {
		p.result.Classes = named
	}
}

// predict streams the predictions for source to w, unless that is nil, and tells of the rows that need it.
func (p *predictor) predict(ctx context.Context, source *corpus.Source, w io.Writer) error {
	p.layout.Truth, p.layout.Lists = source.Labelled(), p.model.Multilabel() || source.Multilabel()
	if w != nil {
		p.out = predicted.NewWriter(w, p.layout, p.result.Classes)
	}
	p.tally.known = placesOf(p.result.Classes)
	if p.ruling != nil && p.ruling.unknown != "" {
		p.tally.known[p.ruling.unknown] = rule.None
	}
	var stream *vectorStream
	if p.vectors != "" {
		stream = openVectors(ctx, p.vectors, p.job.tell)
		defer stream.close()
	}
	texts := 0
	err := corpus.Scan(ctx, source, func(_ int, rows []corpus.Row) ([]corpus.Row, error) { return rows, nil },
		func(rows []corpus.Row) error {
			texts += len(rows)
			return p.predictBatch(ctx, rows, stream, w)
		})
	if err == nil && stream != nil {
		err = stream.finish(texts)
	}
	if err != nil {
		return err
	}
	p.job.tellSkipped(source)
	p.tellOf(source.Name(), texts)
	if p.out == nil {
		return nil
	}
	return p.out.Close()
}

// A rowSlice is some rows of a batch, few enough that their answers take little memory however many classes there are.
type rowSlice struct {
	rows    []corpus.Row
	vectors [][]float32 // nil, or one for each row

	answers     []predicted.Answer
	encoded     []byte
	ends        []int   // of each row in encoded
	remoteness  float64 // the sum
	fingerprint rule.Fingerprint
}

// predictBatch answers the rows that arrived together, and sends the answers on their way.
func (p *predictor) predictBatch(ctx context.Context, batch []corpus.Row, stream *vectorStream, w io.Writer) error {
	const mostAtOnce = 4096 // which bounds the vectors in memory
	for rows := range slices.Chunk(batch, mostAtOnce) {
		var vectors [][]float32
		if stream != nil {
			var err error
			if vectors, err = stream.take(len(rows)); err != nil {
				return err
			}
			if len(vectors) < len(rows) {
				return input.At(p.vectors, 0, vectorsRanOut.Err(stream.read))
			}
		}
		work := func(_ int, s *rowSlice) (*rowSlice, error) { return s, p.answer(s) }
		if err := parallel.Ordered(ctx, p.cut(rows, vectors), work, p.emit); err != nil {
			return err
		}
	}
	if buffered, ok := w.(interface{ Flush() error }); ok {
		return buffered.Flush()
	}
	return nil
}

func (p *predictor) cut(rows []corpus.Row, vectors [][]float32) iter.Seq2[*rowSlice, error] {
	const enough = 16 << 10 // bytes of text and probabilities
	return func(yield func(*rowSlice, error) bool) {
		first, size := 0, 0
		for i, row := range rows {
			size += len(row.Text) + len(p.places)
			if size < enough && i < len(rows)-1 {
				continue
			}
			s := &rowSlice{rows: rows[first : i+1]}
			if vectors != nil {
				s.vectors = vectors[first : i+1]
			}
			if !yield(s, nil) {
				return
			}
			first, size = i+1, 0
		}
	}
}

// answer fills in a slice. It runs on several at once.
func (p *predictor) answer(s *rowSlice) error {
	if len(p.truthNames) > 0 {
		s.rows = mapped(s.rows, p.withNamedTruth)
	}
	for i, row := range s.rows {
		var vector []float32
		if s.vectors != nil {
			vector = s.vectors[i]
			s.remoteness += p.model.Remoteness(vector)
		}
		prediction, err := p.model.PredictWithVector(row.Text, vector)
		if err != nil {
			return input.At(p.vectors, 0, err)
		}
		a := predicted.Answer{Prediction: p.withNames(prediction)}
		if p.ruling != nil {
			p.ruling.apply(&a, &s.fingerprint)
		}
		if p.layout.Explanation && !a.Abstained {
			a.Explanation = p.explain(row.Text, vector, a.Prediction)
		}
		s.answers = append(s.answers, a)
		if p.out != nil {
			s.encoded = p.out.Encode(s.encoded, row, a)
			s.ends = append(s.ends, len(s.encoded))
		}
	}
	return nil
}

func (p *predictor) withNamedTruth(row corpus.Row) corpus.Row {
	row.Labels = mapped(row.Labels, func(id string) string { return cmp.Or(p.truthNames[id], id) })
	label.Sort(row.Labels)
	row.Labels = slices.Compact(row.Labels)
	return row
}

func (p *predictor) withNames(prediction linear.Prediction) linear.Prediction {
	if !p.renamed {
		return prediction
	}
	prediction.Label = p.result.Classes[p.places[prediction.Label]]
	for i, id := range prediction.Labels {
		prediction.Labels[i] = p.result.Classes[p.places[id]]
	}
	return prediction
}

// emit takes the slices in order.
func (p *predictor) emit(s *rowSlice) error {
	p.tally.add(s)
	start := 0
	for i, row := range s.rows {
		if p.keep {
			p.result.add(s.answers[i], p.layout)
		}
		if p.out == nil {
			continue
		}
		if err := p.out.Write(row, s.encoded[start:s.ends[i]]); err != nil {
			return err
		}
		start = s.ends[i]
	}
	return nil
}

// explain lists the n-grams that speak most for each predicted class.
func (p *predictor) explain(text string, vector []float32, prediction linear.Prediction) string {
	const shown = 5
	reasons := func(class string) string {
		if p.renamed {
			class = p.model.Classes()[p.tally.known[class]]
		}
		evidence, _ := p.model.ExplainWithVector(text, vector, class) // the prediction has checked the vector
		var parts []string
		for _, e := range evidence {
			if e.Weight < 0.005 || len(parts) == shown {
				break
			}
			parts = append(parts, fmt.Sprintf("%s (%+.2f)", e.NGram, e.Weight))
		}
		return strings.Join(parts, " | ")
	}
	if !p.model.Multilabel() {
		return reasons(prediction.Label)
	}
	return strings.Join(mapped(prediction.Labels, func(class string) string { return class + ": " + reasons(class) }), "; ")
}

// A predictionTally gathers what there is to tell once all rows are answered.
type predictionTally struct {
	rowTally
	known                map[string]int // the labels that can be predicted
	strangers, abstained int
	remoteness           float64
	fingerprint          rule.Fingerprint
}

func (t *predictionTally) add(s *rowSlice) {
	t.rowTally.add(s.rows)
	t.remoteness += s.remoteness
	t.fingerprint.Merge(s.fingerprint)
	for i, row := range s.rows {
		if slices.ContainsFunc(row.Labels, t.isStrange) {
			t.strangers++
		}
		if s.answers[i].Abstained {
			t.abstained++
		}
	}
}

func (t *predictionTally) isStrange(class string) bool {
	_, known := t.known[class]
	return !known
}

func (p *predictor) tellOf(name string, rows int) {
	t := &p.tally
	if t.blank > 0 && p.vectors == "" {
		p.job.tell(blankPredicted.With(name, t.blank))
	}
	if t.strangers > 0 {
		unknown := t.classes(func(class string, _ int) bool { return t.isStrange(class) })
		p.job.tell(untrainedLabels.With(name, t.strangers, unknown, p.result.Classes))
	}
	const farOff = 2 // other texts hardly move the distance; another model or scaling does
	if mean := t.remoteness / float64(rows); mean > farOff {
		p.job.tell(remoteVectors.With(p.vectors, mean))
	}
	if p.layout.Abstained {
		p.job.tell(abstainedRows.With(name, t.abstained, rows))
	}
	if p.ruling != nil && p.layout.Truth && t.fingerprint == p.ruling.FittedOn {
		p.job.tell(rule.ScoredOnFittedRows.With())
	}
}

var (
	vectorsRanOut = notice.Define(notice.Failure, "vectors_ran_out",
		"there are only {vectors#vector}, and more texts. {--vectors} needs one for each text, in the same order",
		"只有 {vectors#} 个向量，而文本更多。{--vectors} 需要为每条文本按相同顺序各给一个向量")
	remoteVectors = notice.Define(notice.Warning, "vectors_remote",
		"{file}: these vectors lie {times:.1f} times as far from the centre as those in training. "+
			"Do they come from the same embedding model, scaled in the same way?",
		"{file}：这些向量到中心的距离是训练向量的 {times:.1f} 倍。它们来自同一个嵌入模型、缩放方式也相同吗？")
	abstainedRows = notice.Define(notice.Note, "predict_abstained",
		"{corpus}: abstained on {abstained#} of {rows#row}", "{corpus}：对 {rows#} 行中的 {abstained#} 行弃答")
	blankPredicted = notice.Define(notice.Note, "blank_predicted",
		"{corpus}: {rows#row} without text, predicted by the model's biases alone", "{corpus}：{rows#} 行没有文本，仅凭模型的偏置预测")
	untrainedLabels = notice.Define(notice.Note, "untrained_labels",
		"{corpus}: {rows#row} with a label that training lacked, which the model cannot predict: {labels} (it knows {classes})",
		"{corpus}：{rows#} 行的标签在训练时没有出现，模型无法预测：{labels}（它只认识 {classes}）")
)
