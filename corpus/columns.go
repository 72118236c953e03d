package corpus

import (
	"fmt"
	"slices"
	"strings"

	"github.com/assay/assay/internal/files/table"
	"github.com/assay/assay/internal/text/label"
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
	given := append(strings.Split(o.Label, ","), o.Text, o.ID, o.Group, o.Pair)
	return slices.ContainsFunc(slices.Concat(textNames, labelNames, idNames), has) ||
		key != "" && slices.ContainsFunc(given, func(name string) bool { return table.Key(name) == key })
}

// columns say where a table has the parts of a row.
type columns struct {
	text            int
	id, group, pair int   // -1 for none
	labels          []int // none, one, or several indicator columns
	fastText        bool  // the labels are in the text
	multilabel      bool
	numbered        bool // the first rows have one number each, and nobody said that the rest do
}

func (c columns) describe(t *table.Table) string {
	var parts []string
	switch {
	case c.fastText:
		parts = append(parts, "labels from fastText's "+fastTextPrefix+" words")
	case len(t.Columns) == 1 && !t.HasHeader:
		return "a text in each row, no labels"
	case len(c.labels) == 0:
		parts = append(parts, "text from "+t.Describe(c.text), "no labels")
	default:
		if !t.HasHeader && t.Separator != '\t' { // where one is usual
			parts = append(parts, "no header (--header yes if there is one)")
		}
		var names []string
		for _, column := range c.labels {
			names = append(names, t.Describe(column))
		}
		if !t.HasHeader && slices.Equal(c.labels, []int{len(t.Columns) - 1}) {
			names[0] = fmt.Sprintf("the last column (%d)", len(t.Columns))
		}
		parts = append(parts, "text from "+t.Describe(c.text), "label from "+label.List(names))
	}
	if c.id >= 0 {
		parts = append(parts, "id from "+t.Describe(c.id))
	}
	if c.group >= 0 {
		parts = append(parts, "group from "+t.Describe(c.group))
	}
	if c.multilabel {
		parts = append(parts, "any number of labels a row")
	}
	return strings.Join(parts, ", ")
}

// chooseColumns follows the options, then the header's names, then the look of
// the first rows. It may turn t into plain lines.
func chooseColumns(t *table.Table, extension string, o Options) (columns, error) {
	c := columns{text: -1, id: -1, group: -1, pair: -1}
	unasked := o.Text == "" && o.Label == "" && o.Group == "" && o.Pair == ""
	unnamed := unasked && !slices.ContainsFunc(t.Columns, o.isColumnName)
	switch {
	case len(t.Sample) == 0 && !t.HasHeader:
		t.AsLines()
		if len(t.Sample) == 0 {
			return columns{id: -1, group: -1, pair: -1}, nil // reading tells whether it is empty or bad
		}
		return chooseColumns(t, extension, o)
	case unasked && isFastText(t) && (unnamed || strings.HasPrefix(t.Columns[0], fastTextPrefix)):
		t.AsLines()
		c.text, c.fastText = 0, true
	case unnamed && o.LabelsOptional && o.Header != string(table.HeaderYes) && isProse(t, extension):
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
			return c, t.Errorf("the first row, %s, may be a header or a text of the class %s. Add --header yes or --header no", label.List(t.Columns), t.Describe(c.text))
		}
		if slices.Contains(c.labels, c.text) {
			return c, t.Errorf("%s cannot be both the text and the label. %s", t.Describe(c.text), t.Listing())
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
		if c.labels, err = findAll(t, o.Label); err != nil {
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
		c.text, err = c.usual(t, textNames, "text")
	}
	if err == nil && c.labels == nil {
		var column int
		if column, err = c.usual(t, labelNames, "label"); column >= 0 {
			c.labels = []int{column}
		}
	}
	if c.id < 0 {
		c.id, _ = c.usual(t, idNames, "id") // of several, none is needed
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
func (c columns) usual(t *table.Table, ranks [][]string, role string) (int, error) {
	for _, names := range ranks {
		if found := slices.DeleteFunc(t.Usual(names...), c.uses); len(found) == 1 {
			return found[0], nil
		} else if len(found) > 1 {
			return -1, ambiguous(t, role, found)
		}
	}
	return -1, nil
}

func ambiguous(t *table.Table, role string, candidates []int) error {
	names := make([]string, len(candidates))
	for i, column := range candidates {
		names[i] = t.Describe(column)
	}
	return t.Errorf("the %s could be any of %s. Choose with --%s. %s", role, label.List(names), role, t.Listing())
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
	switch {
	case len(c.labels) > 1:
		c.multilabel = true
	case len(c.labels) == 0 && !c.fastText:
	case o.Multilabel != nil:
		c.multilabel = *o.Multilabel
	case c.fastText:
	case o.LabelsOptional && o.Label == "" && strings.Join(cells, "") == "":
		c.labels = nil
	default:
		c.multilabel, c.numbered = holdsLists(cells, t.Separator == ';'), t.Separator != ';' && label.AllNumbers(cells)
	}
}
