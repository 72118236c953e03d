package audit

import "github.com/assay/assay/notice"

var (
	noLabels = notice.Define(notice.Note, "audit_no_labels",
		"the rows have no labels, so there are none to judge and no shortcuts to find",
		"这些行没有标签，因此不检查标签和捷径")
	oneClass = notice.Define(notice.Note, "audit_one_class",
		"every row has the label {label:q}, so there are no labels to judge and no shortcuts to find",
		"所有行的标签都是 {label:q}，因此不检查标签和捷径")
	tooFewToJudge = notice.Define(notice.Note, "audit_too_few_rows",
		"the labels are not judged: there are {texts#unrelated text} to learn from, and that takes {least}",
		"未检查标签：可供学习的互不相关的文本只有 {texts#} 条，至少需要 {least} 条")
	tooManyClasses = notice.Define(notice.Warning, "audit_too_many_classes",
		"the labels are not judged: {classes#class} are too many for {rows#row}. Is {--label} the right column?",
		"未检查标签：{classes#} 个类别对 {rows#} 行来说太多。{--label} 选对列了吗？")
	rareClasses = notice.Define(notice.Warning, "audit_rare_classes",
		"these classes have under {least} rows to learn from, so their rows may look suspect for that alone: {classes}",
		"这些类别可供学习的行不足 {least} 行，它们的行可能仅因此显得可疑：{classes}")
	clippedTexts = notice.Define(notice.Note, "audit_clipped_texts",
		"to save time, the labels of {rows#long text} are judged by {bytes#} bytes from their start and end",
		"为节省时间，{rows#} 条长文本的标签只依据其首尾共 {bytes#} 字节来判断")
	tooFewForShift = notice.Define(notice.Note, "audit_too_few_for_shift",
		"{to} is not tested for a shift from {from}: that takes {least} texts of its own in each",
		"未检验 {to} 相对于 {from} 的分布偏移：两者各需至少 {least} 条独有的文本")
	rowsDiffer = notice.Define(notice.Failure, "audit_rows_differ",
		"{--$option} has {given#row}, and must have one for each of the {rows#} that are audited, in their order",
		"{--$option} 有 {given#} 行，但必须与被审查的 {rows#} 行按顺序一一对应")
	columnsDiffer = notice.Define(notice.Failure, "audit_columns_differ",
		"{--probabilities} has {columns#column} for {classes#class}",
		"{--probabilities} 有 {columns#} 列，而类别有 {classes#} 个")
	badVector = notice.Define(notice.Failure, "audit_bad_vector",
		"row {row} of {--vectors} is not as wide as the first, or has a value that is not finite",
		"{--vectors} 的第 {row} 行与第一行宽度不同，或含有非有限的值")
	columnMisplaced = notice.Define(notice.Failure, "audit_column_misplaced",
		"the {--probabilities} taken for {class:q} are far higher in the rows labelled {other:q}. Name each column after its class",
		"{--probabilities} 中被当作 {class:q} 的那一列，在标签为 {other:q} 的行里高得多。请用类别名给各列命名")
	probabilitiesUnrelated = notice.Define(notice.Warning, "audit_probabilities_unrelated",
		"{--probabilities} says next to nothing about the labels. Are its rows in the order of the corpus?",
		"{--probabilities} 与标签几乎无关。它的行序和语料一致吗？")
	notProbabilities = notice.Define(notice.Failure, "audit_not_probabilities",
		"row {row} of {--probabilities} has a value outside 0 to 1. Convert logits or margins to probabilities first",
		"{--probabilities} 的第 {row} 行有不在 0 到 1 之间的值。请先把 logit 或间隔转换成概率")
)
