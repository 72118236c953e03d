package assay

import (
	"context"
	"slices"

	"github.com/assay/assay/audit"
	"github.com/assay/assay/internal/files/input"
	"github.com/assay/assay/internal/score/predictions"
	"github.com/assay/assay/internal/score/scoring"
	"github.com/assay/assay/internal/text/label"
	"github.com/assay/assay/notice"
)

// labelsTable stands for the audited rows in what the reader of predictions tells.
const labelsTable = "(the corpus)"

// readProbabilities reads a file as eval would with the corpora for its truth, so rows
// are matched and columns are given their classes in the same way and with the same checks.
func (j *job) readProbabilities(ctx context.Context, o *AuditOptions, corpora []audit.Corpus, names map[string]string) ([][]float64, error) {
	path, settings := o.Probabilities, scoring.Settings{Names: label.Names{ByID: names}}
	if err := (&Scoring{Labels: o.Labels}).over(ctx, &settings, input.Encoding{}); err != nil {
		return nil, err
	}
	truth, multilabel := truthOf(corpora)
	ctx = input.WithSources(ctx, nil, []input.Table{truth})
	spec := predictions.Spec{
		Truth: labelsTable, Score: path, ScoresOnly: true, MultiLabel: &multilabel,
		Labels: settings.Labels, Names: settings.Names, Notify: j.tell,
	}
	if !(&predictions.Spec{Score: path}).HasOwnFile(ctx) {
		return nil, noProbabilitiesFile.Err(path)
	}
	spec.Table.BadRows = new(input.BadRows)
	source, err := predictions.Open(ctx, spec)
	if err != nil {
		return nil, err
	}
	defer source.Close()
	classes := audit.Classes(corpora...)
	model, err := scoring.ReadModel(ctx, source, settings)
	if err != nil {
		return nil, err
	}
	columns := make([]int, len(classes)) // -1 for the class that one score leaves out
	for i, class := range classes {
		columns[i] = slices.Index(model.ScoreClasses, class)
		isTheRest := len(classes) == 2 && !multilabel && slices.Equal(model.ScoreClasses, classes[1-i:2-i])
		if columns[i] < 0 && !isTheRest {
			return nil, classWithoutProbability.Err(path, class)
		}
	}
	probabilities := make([][]float64, model.Rows.Len())
	for row, line := range model.Rows.Lines {
		scores, ordered := model.Rows.ScoresOf(row), make([]float64, len(classes))
		for i, column := range columns {
			if column < 0 {
				ordered[i] = max(1-scores[0], 0)
			} else {
				ordered[i] = scores[column]
			}
		}
		probabilities[line-1] = ordered
	}
	return probabilities, nil
}

// truthOf makes a table of the rows' labels, and of their ids if all have one.
func truthOf(corpora []audit.Corpus) (truth input.Table, multilabel bool) {
	var sets [][]string
	var labels, ids []string
	for _, c := range corpora {
		for _, row := range c.Rows {
			sets, labels, ids = append(sets, row.Labels), append(labels, row.Label()), append(ids, row.ID)
			multilabel = multilabel || len(row.Labels) != 1
		}
	}
	truth = input.Table{Name: labelsTable, Columns: []input.Column{{Name: "label", Strings: labels}}}
	if multilabel {
		truth.Columns[0] = input.Column{Name: "label", Lists: sets}
	}
	if !slices.Contains(ids, "") {
		truth.Columns = append(truth.Columns, input.Column{Name: "id", Strings: ids})
	}
	return truth, multilabel
}

var (
	noProbabilitiesFile = notice.Define(notice.Failure, "audit_no_probabilities_file",
		"{path}: no such file for {--probabilities}", "{path}：{--probabilities} 指定的文件不存在")
	classWithoutProbability = notice.Define(notice.Failure, "audit_class_without_probability",
		"{path} has no probabilities for the class {class:q}. {--probabilities} needs a column for each class",
		"{path} 中没有类别 {class:q} 的概率。{--probabilities} 需要每个类别各有一列")
)
