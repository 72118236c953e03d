package corpus

import (
	"errors"
	"slices"
	"strings"

	"github.com/assay/assay/internal/files/table"
	"github.com/assay/assay/internal/text/label"
	"github.com/assay/assay/notice"
)

// The usual names of columns, as [table.Key] spells them. A name of the second
// rank counts only where none of the first is there.
var (
	textNames = [][]string{
		strings.Fields("text texts review reviews sentence content comment message document tweet body " +
			"reviewtext commenttext tweettext fulltext 文本 内容 正文 评论 评论内容 句子"),
		strings.Fields("title headline question query utterance sms email article abstract description post phrase doc input 标题"),
	}
	labelNames = [][]string{
		strings.Fields("label labels class category target sentiment ytrue truelabel truth gold goldlabel 标签 类别 分类"),
		strings.Fields("y classes categories cat topic tag tags intent emotion polarity type rating stars " +
			"labelid labelname labeltext classid classname classindex 情感"),
	}
	idNames = [][]string{strings.Fields("id"), strings.Fields("idx index uid guid rowid docid textid reviewid tweetid 编号 序号")}
)

func (o Options) isColumnName(cell string) bool {
	key := table.Key(cell)
	has := func(names []string) bool { return slices.Contains(names, key) }
	if slices.ContainsFunc(textNames, has) || slices.ContainsFunc(labelNames, has) || slices.ContainsFunc(idNames, has) {
		return true
	}
	for name := range strings.SplitSeq(o.Label, ",") {
		if key != "" && table.Key(name) == key {
			return true
		}
	}
	return key != "" && slices.ContainsFunc([]string{o.Text, o.ID, o.Group, o.Pair}, func(name string) bool { return table.Key(name) == key })
}

// columns say where a table has the parts of a row.
type columns struct {
	text            int
	id, group, pair int   // -1 for none
	labels          []int // none, one, or several indicator columns
	fastText        bool  // the labels are in the text
	multilabel      bool
	joiner          string           // parts labels, besides what [table.List] knows
	joinerSeen      bool             // in the first rows
	indicators      table.Indicators // of a list with a place for each class
	numbered        bool             // the first rows have one number each, and nobody said that the rest do
}

var noColumns = columns{text: -1, id: -1, group: -1, pair: -1}

func (c columns) describe(t *table.Table) (choices []notice.Notice) {
	switch {
	case c.fastText:
		choices = append(choices, byFastText.With())
	case len(t.Columns) == 1 && !t.HasHeader:
		return append(choices, plainLines.With())
	case len(c.labels) == 0:
		choices = append(choices, textFrom.With(t.Named(c.text)), withoutLabels.With())
	default:
		if !t.HasHeader && t.Separator != '\t' { // where one is usual
			choices = append(choices, withoutHeader.With())
		}
		names := named(t, c.labels)
		if !t.HasHeader && slices.Equal(c.labels, []int{len(t.Columns) - 1}) {
			names[0] = lastColumn.With(len(t.Columns))
		}
		choices = append(choices, textFrom.With(t.Named(c.text)), labelFrom.With(names))
	}
	for i, column := range []int{c.id, c.group, c.pair} {
		if column >= 0 {
			choices = append(choices, []*notice.Kind{idFrom, groupFrom, pairFrom}[i].With(t.Named(column)))
		}
	}
	return append(choices, c.describeLists()...)
}

func (c columns) describeLists() (choices []notice.Notice) {
	if c.indicators.Width > 0 {
		choices = append(choices, byPlaces.With(c.indicators.Width-1))
	}
	if c.multilabel {
		choices = append(choices, anyLabels.With())
	}
	if c.joiner != "" && c.joinerSeen {
		choices = append(choices, joinedBy.With(c.joiner))
	}
	return choices
}

// named names the first few of some columns.
func named(t *table.Table, columns []int) (names []notice.Notice) {
	const shown = 12
	for _, column := range columns[:min(len(columns), shown)] {
		names = append(names, t.Named(column))
	}
	if len(columns) > shown {
		names = append(names, moreColumns.With(len(columns)-shown))
	}
	return names
}

// chooseTexts is chooseColumns for a table whose labels are in another file.
func chooseTexts(t *table.Table, extension string, o Options) (columns, error) {
	o.Label, o.LabelsOptional = "", true
	if !t.HasHeader && extension == ".txt" && t.Separator != '\t' && o.Text+o.ID+o.Group+o.Pair+o.Delimiter == "" {
		t.AsLines()
	}
	c, err := chooseColumns(t, extension, o)
	c.labels, c.fastText, c.multilabel, c.joiner, c.indicators = nil, false, false, "", table.Indicators{}
	return c, err
}

// chooseColumns follows the options, then the header's names, then the look of
// the first rows. It may turn t into plain lines.
func chooseColumns(t *table.Table, extension string, o Options) (columns, error) {
	c := noColumns
	unasked := o.Text == "" && o.Label == "" && o.Group == "" && o.Pair == ""
	unnamed := unasked && !slices.ContainsFunc(t.Columns, o.isColumnName)
	switch {
	case len(t.Sample) == 0 && !t.HasHeader:
		t.AsLines()
		if len(t.Sample) == 0 {
			c.text = 0
			return c, nil // reading tells whether it is empty or bad
		}
		return chooseColumns(t, extension, o)
	case unasked && isFastText(t) && (unnamed || strings.HasPrefix(t.Columns[0], fastTextPrefix)):
		t.AsLines()
		c.text, c.fastText = 0, true
	case unnamed && o.LabelsOptional && o.Header != string(table.HeaderYes) && o.Delimiter == "" && isProse(t, extension):
		t.AsLines()
		c.text = 0
	default:
		if err := c.byName(t, o); err != nil {
			return c, err
		}
		if err := c.byLook(t, o.LabelsOptional); err != nil {
			return c, err
		}
		if o.Text == "" && o.Header != string(table.HeaderYes) && c.headerMayBeRow(t, o) {
			return c, t.Fault(mayBeHeader.Err(t.Columns, t.Named(c.text)))
		}
		if slices.Contains(c.labels, c.text) {
			return c, t.Fault(textIsLabel.Err(t.Named(c.text), t.Listed()))
		}
		if c.pair < 0 {
			t.Absorb(c.text)
		}
	}
	c.countLabels(t, o)
	return c, nil
}

func (c *columns) byName(t *table.Table, o Options) (err error) {
	if o.Label != "" {
		if c.labels, err = findAll(t, o.Label); err != nil && strings.ContainsAny(o.Label, `./\`) {
			return t.Fault(norFile.Err(errors.Unwrap(err)))
		} else if err != nil {
			return err
		}
	}
	if o.ID != "" {
		if c.id, err = t.Find(o.ID); err != nil {
			return err
		}
	}
	if o.Group != "" {
		if c.group, err = t.Find(o.Group); err != nil {
			return err
		}
	}
	if o.Pair != "" {
		if c.pair, err = t.Find(o.Pair); err != nil {
			return err
		}
	}
	if o.Text != "" {
		c.text, err = t.Find(o.Text)
	} else {
		c.text, err = c.usual(t, textNames, whichText)
	}
	if err == nil && c.labels == nil {
		var column int
		if column, err = c.usual(t, labelNames, whichLabel); column >= 0 {
			c.labels = []int{column}
		}
	}
	if c.id < 0 {
		c.id = c.usualID(t)
	}
	return err
}

// findAll finds one column, or several whose names have commas between them.
func findAll(t *table.Table, names string) ([]int, error) {
	if column, err := t.Find(names); err == nil {
		return []int{column}, nil
	}
	var found []int
	for name := range strings.SplitSeq(names, ",") {
		column, err := t.Find(name)
		if err != nil {
			return nil, err
		}
		found = append(found, column)
	}
	return found, nil
}

func (c columns) uses(column int) bool {
	return column == c.text || column == c.id || column == c.group || column == c.pair || slices.Contains(c.labels, column)
}

// usual finds the free column that has a usual name for its role, or -1.
func (c columns) usual(t *table.Table, ranks [][]string, several *notice.Kind) (int, error) {
	for _, names := range ranks {
		if found := slices.DeleteFunc(t.Usual(names...), c.uses); len(found) == 1 {
			return found[0], nil
		} else if len(found) > 1 {
			return -1, ambiguous(t, several, found)
		}
	}
	return -1, nil
}

// usualID finds the id. Of several, none is needed.
func (c columns) usualID(t *table.Table) int {
	for _, names := range idNames {
		if found := slices.DeleteFunc(t.Usual(names...), c.uses); len(found) == 1 {
			return found[0]
		} else if len(found) > 1 {
			break
		}
	}
	return -1
}

func ambiguous(t *table.Table, which *notice.Kind, candidates []int) error {
	return t.Fault(which.Err(named(t, candidates), t.Listed()))
}

// countLabels decides whether rows have one label, any number, or none at all.
func (c *columns) countLabels(t *table.Table, o Options) {
	var cells []string
	for _, row := range t.Sample {
		if c.fastText {
			words, _ := cutFastText([]byte(row[0]))
			c.multilabel = c.multilabel || len(fastTextLabels(string(words))) > 1
		} else if len(c.labels) == 1 {
			cells = append(cells, t.Label(row[c.labels[0]]))
		}
	}
	c.indicators = table.FindIndicators(cells, o.Multilabel != nil && !*o.Multilabel)
	switch {
	case len(c.labels) > 1:
		c.multilabel = true
	case len(c.labels) == 0 && !c.fastText:
	case o.Multilabel != nil:
		c.multilabel = *o.Multilabel
	case c.fastText:
	case c.indicators.Width > 0:
		c.multilabel = slices.ContainsFunc(cells, func(cell string) bool {
			labels, err := c.places(cell)
			return err == nil && cell != "" && len(labels) != 1
		})
	case o.LabelsOptional && o.Label == "" && strings.Join(cells, "") == "":
		c.labels = nil
	default:
		c.multilabel, c.numbered = holdsLists(cells, t.Separator == ';'), t.Separator != ';' && label.AllNumbers(cells)
	}
	if len(c.labels) == 1 && !c.fastText && (o.Multilabel == nil || c.multilabel) {
		c.joiner = findJoiner(cells, o.Multilabel != nil)
		c.multilabel = c.multilabel || c.joiner != ""
		c.joinerSeen = slices.ContainsFunc(cells, func(cell string) bool { return strings.Contains(cell, c.joiner) })
	}
}
