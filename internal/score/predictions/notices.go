package predictions

import "github.com/assay/assay/notice"

func definer(level notice.Level) func(code, english, chinese string) *notice.Kind {
	return func(code, english, chinese string) *notice.Kind {
		return notice.Define(level, "predictions_"+code, english, chinese)
	}
}

var note, warning, failure = definer(notice.Note), definer(notice.Warning), definer(notice.Failure)

var nouns = map[role]*notice.Kind{
	truth:  note("truth", "truth", "真实标签"),
	pred:   note("prediction", "prediction", "预测"),
	score:  note("score", "score", "得分"),
	weight: note("weight", "weight", "权重"),
	slice:  note("slice", "slice", "切片"),
	group:  note("group", "group", "分组"),
	id:     note("id", "id", "编号"),
	text:   note("text", "text", "文本"),

	abstained: note("abstained", "mark of abstaining", "弃权标记"),
}

func (r role) noun() notice.Notice { return nouns[r].With() }

// Parts of other notices.
var (
	plain            = note("plain", "{text}", "{text}")
	quoted           = note("quoted", "{name:q}", "{name:q}")
	flag             = note("flag", "{--$option}", "{--$option}")
	someColumns      = note("some_columns", "{columns#column}", "{columns#} 列")
	namedColumns     = note("named_columns", "{columns}", "{columns}")
	manyColumns      = note("many_columns", "{columns#column}, from {first} to {last}", "{first} 至 {last} 共 {columns#} 列")
	valueIn          = note("value_in", "the {role} in {column}", "{column} 中的{role}")
	scoresNoun       = note("scores", "scores", "得分")
	indexNoun        = note("index", "index", "索引")
	predOrScoresNoun = note("predictions_or_scores", "predictions or scores", "预测或得分")
	predOrScoreFlag  = note("pred_or_score", "{--pred} or {--score}", "{--pred} 或 {--score}")
	theTruth         = note("the_truth", "the truth", "真实标签")
	thePredictions   = note("the_predictions", "the predictions", "预测")

	byOrder = note("by_order", "by their order ({--id} names a column to match them by)", "按顺序（可用 {--id} 指定用于对应的列）")
	byID    = note("by_id", "by id", "按编号")
	byKey   = note("by_key", "by {key}", "按{key}")

	adviseNames = note("advise_names",
		"If the numbers stand for the words, list the words in that order with {--names}",
		"如果这些数字代表这些词，请用 {--names} 按顺序列出这些词")
	adviseAnswers = note("advise_answers",
		"If the predictions are free text, add {--answers}. {--names} says which class a number is, and {--map} which class a word is",
		"如果预测是自由文本，请加上 {--answers}。{--names} 可指定数字对应的类别，{--map} 可指定词对应的类别")
	adviseColumn = note("advise_column",
		"Try {--$option $column}, or list the words in the order of their numbers with {--names}",
		"请试试 {--$option $column}，或用 {--names} 按数字的顺序列出这些词")
)

// Choices.
var (
	roleIs      = note("role_is", "{role} is {column}", "{role}是 {column}")
	andAlso     = note("columns", "{first}; {next}", "{first}；{next}")
	rowsMatched = note("rows_matched", "the files' rows are matched {how}", "各文件的行已{how}对应")

	namesFromArray    = note("names_from_array", `class names are from its array "classes"`, `类别名称取自其中的数组 "classes"`)
	namesFromMetadata = note("names_from_metadata",
		"the truth's ids stand for the names in its metadata: {names}", "真实标签的编号对应其元数据中的名称：{names}")
	foundMultiLabel = note("multilabel",
		"rows have any number of labels, so they are scored as with {--multilabel}", "每行的标签数不定，因此按 {--multilabel} 评估")
	placesTaken = note("places_taken",
		"the places of the {role} are taken as those of {classes}, in this order ({--labels} gives another)",
		"{role}的各个位置依次视为 {classes}（可用 {--labels} 指定其他顺序）")
	scoresTaken = note("scores_taken",
		"a row's scores are taken as those of {classes}, in this order ({--labels} gives another)",
		"每行的得分依次视为 {classes} 的得分（可用 {--labels} 指定其他顺序）")
	inColumnOrder = warning("in_column_order",
		"values without names are taken in the order of the named columns ({classes}), and not sorted. {--labels} settles their order",
		"没有名称的值按具名列的顺序（{classes}）对应，而不是按排序后的顺序。可用 {--labels} 明确其顺序")
	sortedAsTexts = warning("sorted_as_texts",
		"the scores are taken as those of {classes}, as Python sorts strings: in the usual order they would fit the truth far worse",
		"得分依次视为 {classes} 的得分，即 Python 对字符串排序的顺序：按通常的顺序，得分与真实标签的吻合程度要差得多")
	spareScoreUnknown = warning("spare_score_unknown",
		"a row has one score more than there are other classes, so {label:q} is taken to have one. "+
			"If it belongs to a class that no row has, list the scores' classes with {--labels}",
		"每行的得分比其他类别多一个，因此视为 {label:q} 也有得分。如果它属于没有任何行的类别，请用 {--labels} 列出各得分的类别")
	someScoresOnly = note("some_scores_only",
		"rows have scores for only some labels, so their predictions are scored and the scores are not",
		"每行只有部分标签的得分，因此只评估预测，不评估得分")
	zeroIsNoClass = note("zero_is_no_class",
		`the header "0" is what pandas writes for no name, so it is not read as a class ({--positive} says whose the scores are)`,
		`表头 "0" 是 pandas 为无名列写的，因此不视为类别（可用 {--positive} 指定得分所属的类别）`)
	topOfTwo = note("top_of_two",
		"a prediction is not always the likeliest class, so each score is read as that of the class beside it, "+
			"and the other of {classes} has the rest",
		"预测并不总是最可能的类别，因此每个得分视为其旁边类别的得分，其余的概率归 {classes} 中的另一个")
	strayDropped = note("stray_dropped",
		"no row has the class {columns}, nor do those numbers behave as its scores, so they are not read",
		"没有任何行属于类别 {columns}，这些数也不像它的得分，因此不予读取")
	booleansJoined = note("booleans_joined",
		"true and false are read as 1 and 0, since the rows have both", "行中两种写法都有，因此 true 和 false 视同 1 和 0")
)

// Doubts.
var (
	respelled = warning("respelled",
		"no prediction is spelt as a true class is, so {written} is read as {class}, and the others likewise",
		"没有任何预测与真实类别的写法相同，因此 {written} 视为 {class}，其余依此类推")
	strayDoubted = warning("stray_doubted",
		"no row has the class {columns}, so those columns are not read as scores. If they are, list every class with {--labels}",
		"没有任何行属于类别 {columns}，因此这些列未作为得分读取。如果它们是得分，请用 {--labels} 列出全部类别")
	scoresOverruled = warning("scores_overruled",
		"some rows have no score for the class that they predict, so the scores are left out. To use them, save the score of every class",
		"有些行没有其预测类别的得分，因此不使用得分。如需使用，请保存每个类别的得分")
	laterOverruled = warning("later_overruled",
		"some rows have no score for the class that they predict, and their highest stands in for it, "+
			"so the measures made from scores are off. Save the score of every class",
		"有些行没有其预测类别的得分，已用其最高分代替，因此由得分算出的指标有偏差。请保存每个类别的得分")
	abstentionFilled = warning("abstention_filled",
		"rows that are marked as abstained have the prediction {class:q}, so they count as answered. "+
			"To count them as unanswered, give that label with {--unknown}",
		"标记为弃权的行带有预测 {class:q}，因此算作已作答。如需算作未作答，请用 {--unknown} 给出该标签")
	idsCountRows = warning("ids_count_rows",
		"the ids of {numbered} merely count its rows, and those of {other} are in another order. If they are not the same ids, "+
			"the wrong rows are matched: to match by order, remove the id column from one file. If they are, say so with {--id}",
		"{numbered} 的编号只是行号，而 {other} 的编号顺序不同。如果两者不是同一套编号，各行就对应错了："+
			"如需按顺序对应，请删除其中一个文件的编号列。如果是同一套，请用 {--id} 指明")
	keyDoubted = warning("key_doubted",
		"the files' rows are matched {how}, but their {key} is then in another order. If it identifies a row, name it with {--id}",
		"各文件的行已{how}对应，但此时它们的{key}顺序不同。如果它能标识一行，请用 {--id} 指定")
)

// Faults that package scoring finds too.
var (
	NoRows     = failure("no_rows", "there are no rows to score", "没有可评估的行")
	LikeScores = failure("like_scores",
		"the values in {column} ({values}) look like scores, not labels. Use {--score} for them",
		"{column} 中的值（{values}）像是得分而不是标签。请用 {--score} 指定它们")
	WrongOrder = failure("wrong_order",
		"if a row's scores are those of {classes}, the highest is that of the prediction in only {share:.0%} of the rows. "+
			"List the class of each score with {--labels}. If they are sorted in each row, give the first with {--confidence}",
		"如果每行的得分依次属于 {classes}，则只有 {share:.0%} 的行最高分属于其预测的类别。"+
			"请用 {--labels} 列出每个得分的类别；如果每行的得分经过排序，请用 {--confidence} 给出第一个")
	Unbound = failure("unbound",
		"a row has {width} scores, and the classes are {classes}. List the class of each score with {--labels}",
		"每行有 {width} 个得分，而类别是 {classes}。请用 {--labels} 列出每个得分的类别")
)

// Faults of the columns.
var (
	noFileGives = failure("no_file_gives", "no file gives the {role}. Add {options}", "没有文件提供{role}。请加上 {options}")
	whichColumn = failure("which_column",
		"which column holds the {role}? Name it with {options}. {columns}", "哪一列是{role}？请用 {options} 指定。{columns}")
	whichOwnColumn = failure("which_own_column",
		"which column holds the {role}? Say {--$option $value}. {columns}", "哪一列是{role}？请写作 {--$option $value}。{columns}")
	twoCandidates = failure("two_candidates",
		"both {first} and {second} could be the {role}. Choose one with {--$option}. {columns}",
		"{first} 和 {second} 都可能是{role}。请用 {--$option} 选择其一。{columns}")
	twoFamilies = failure("two_families",
		"both {first} and {second} could hold the {role}. Choose with {--$option}, in which * stands for the class. {columns}",
		"{first} 和 {second} 都可能是{role}。请用 {--$option} 选择，其中 * 代表类别。{columns}")
	norAFile    = failure("nor_a_file", "{cause}. Nor is there a file of that name", "{cause}。也没有这个名称的文件")
	noIDColumn  = failure("no_id_column", "no file has the column {column:q} that {--id} names", "没有文件含有 {--id} 指定的列 {column:q}")
	mayBeHeader = failure("may_be_header",
		"is the first row ({row}) a header? If so, name the columns with {--truth} and {--pred}; if not, add {--header no}",
		"第一行（{row}）是表头吗？如果是，请用 {--truth} 和 {--pred} 指定列；如果不是，请加上 {--header no}")
	takesOneColumn = failure("takes_one_column",
		"{--$option} takes one column, and {columns} were named", "{--$option} 只接受一列，但指定了 {columns} 列")
	classTwice = failure("class_twice",
		"columns {first} and {second} are both the {--$option} of the class {class:q}",
		"第 {first} 列和第 {second} 列都是类别 {class:q} 的 {--$option}")
	ambiguousCommas = failure("ambiguous_commas",
		"its commas may mark decimals or separate two scores. Write the scores with a point",
		"其中的逗号可能是小数点，也可能分隔两个得分。请用点号书写得分")
	fileOfScores = failure("file_of_scores",
		"these look like scores, not labels. Give the file with {--score}", "这些像是得分而不是标签。请用 {--score} 指定此文件")
	truthLikeScores = failure("truth_like_scores",
		"the values in {column} ({values}) look like scores, not true labels. Check {--truth}",
		"{column} 中的值（{values}）像是得分而不是真实标签。请检查 {--truth}")
	notForSets = failure("not_for_sets",
		"{--$option} needs one class a row, and these rows have any number", "{--$option} 要求每行只有一个类别，而这些行的类别数不定")
	softmaxNeedsAll = failure("softmax_needs_all",
		"{--softmax} needs the score of every class, and these rows have only the likeliest",
		"{--softmax} 需要每个类别的得分，而这些行只有最可能的类别的得分")
	placesUnbound = failure("places_unbound",
		"the {role} has {width} values a row, and the first rows have the classes {classes}. List the class of each value with {--labels}",
		"{role}每行有 {width} 个值，而前几行的类别是 {classes}。请用 {--labels} 列出每个值的类别")
	mismatch = failure("mismatch",
		"no label in {truth} ({truths}) occurs in {prediction} ({predictions}). {advice}",
		"{truth} 中的标签（{truths}）都没有出现在 {prediction}（{predictions}）中。{advice}")
	noColumnNamed = failure("no_column_named",
		"no score column ({columns}) is named after a class ({classes}). If the classes are ids, list their names in order "+
			"with {--names}; if the columns' names have more in them, say where the class is, as in {--score 'prob_*'}",
		"没有任何得分列（{columns}）以类别（{classes}）命名。如果类别是编号，请用 {--names} 按顺序列出名称；"+
			"如果列名中还有其他内容，请指明类别所在的位置，如 {--score 'prob_*'}")
	strayWins = failure("stray_wins",
		"is {columns} a class? No row has it as its truth, and its numbers would change the result. "+
			"Name every score column, as in {--score a,b,c}",
		"{columns} 是类别吗？没有任何行以它为真实标签，而它的数值会改变结果。请指定全部得分列，如 {--score a,b,c}")
	unreadColumn = failure("unread_column",
		"the column {column} is named after a class that the first rows lack. Name every score column, as in {--score a,b,c}",
		"列 {column} 以前几行中没有的类别命名。请指定全部得分列，如 {--score a,b,c}")
	noFirstRows = failure("no_first_rows",
		"none of its first lines is a row, so its columns cannot be chosen", "开头的几行都不是有效的行，因此无法选择列")
	otherColumns = failure("other_columns",
		"its columns do not match those of {file}, so the two cannot be read as one. {columns}",
		"它的列与 {file} 的不一致，因此两者不能合并读取。{columns}")
)

// Faults of a row.
var (
	isEmpty      = failure("empty", "{value} is empty", "{value}为空")
	noPrediction = failure("no_prediction",
		"{value} is empty. If a blank means that the model gave no answer, add {--answers}",
		"{value}为空。如果空白表示模型没有作答，请加上 {--answers}")
	isNegative  = failure("negative", "{value} is negative", "{value}是负数")
	unreadable  = failure("unreadable", "{value} cannot be read: {cause}", "无法读取{value}：{cause}")
	otherLength = failure("other_length",
		"{value} lists {length} values, where the first row has {width}", "{value}有 {length} 个值，而第一行有 {width} 个")
	notOneClass = failure("not_one_class",
		"{value} has {classes} classes, not one. If rows may have any number, add {--multilabel}",
		"{value}有 {classes} 个类别，而不是一个。如果每行的类别数不定，请加上 {--multilabel}")
	notIndicator = failure("not_indicator",
		"{value} is {cell:q}, where 0 or 1 must say whether the row has the class", "{value}是 {cell:q}，应为 0 或 1，表示此行是否属于该类别")
	notPairs = failure("not_pairs",
		"{value} does not give classes with their scores, as other rows do: {cells}", "{value}不像其他行那样给出类别及其得分：{cells}")
	otherClasses = failure("other_classes",
		"{value} is for {classes}, where the first rows have {first}. If rows name only their likeliest classes, "+
			"give the column with {--confidence}",
		"{value}属于 {classes}，而前几行是 {first}。如果每行只列出最可能的类别，请用 {--confidence} 指定此列")
	tooManyValues = failure("too_many_values",
		"{value} has more than {limit} values. Is it the right column?", "{value}有超过 {limit} 种取值。这一列选对了吗？")
	tooManyClasses = failure("too_many_classes",
		"{value} has more than {limit} classes. Is it the right column? Predictions that are free text need {--answers}",
		"{value}有超过 {limit} 个类别。这一列选对了吗？自由文本形式的预测需要 {--answers}")
)

// Faults of a join.
var (
	cannotSkip = failure("cannot_skip",
		"a malformed row cannot be skipped, since it belongs with a row of another file. Run without {--skip-bad-rows} to find it",
		"格式有误的行不能跳过，因为它与另一个文件中的行相对应。请去掉 {--skip-bad-rows} 再运行，以找到这一行")
	otherRowCount = failure("other_row_count",
		"{first} has {rows#row} and {other} has {others#row}: they must have a row for each example",
		"{first} 有 {rows#} 行，而 {other} 有 {others#} 行：每个样本在两者中都应各有一行")
	otherGaps = failure("other_gaps",
		"{first} and {other} have empty lines in different places, so their rows may not match. Fill or remove those lines",
		"{first} 和 {other} 的空行位置不同，各行可能对不上。请补全或删除这些空行")
	indexShuffled = failure("index_shuffled",
		"{first} and {other} number their rows in different orders, so either the index or the order may match them. "+
			"Save both after sort_index() to match by index, or after reset_index(drop=True) to match by order, "+
			"or name a column of both with {--id}",
		"{first} 和 {other} 的行索引顺序不同，无法确定应按索引还是按顺序对应。按索引对应请在 sort_index() 之后保存两者，"+
			"按顺序对应请在 reset_index(drop=True) 之后保存，或用 {--id} 指定两者共有的列")
	idRepeated = failure("id_repeated",
		"the id {id:q} is on line {line} too, so rows cannot be matched by id", "编号 {id:q} 也出现在第 {line} 行，因此无法按编号对应各行")
	idMissing = failure("id_missing",
		"the id {id:q} is not in {file}. The files must have the same rows", "编号 {id:q} 不在 {file} 中。各文件必须含有相同的行")
	keyDisagrees = failure("key_disagrees",
		"this {key} is at {file}:{line}, but with rows matched {how} it meets line {met}. "+
			"Put the files in the same order, or name a column of both with {--id}",
		"此{key}位于 {file}:{line}，但{how}对应时它对上的是第 {met} 行。请让各文件的顺序一致，或用 {--id} 指定两者共有的列")
)
