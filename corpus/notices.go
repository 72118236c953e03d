package corpus

import "github.com/assay/assay/notice"

func failure(code, english, chinese string) *notice.Kind {
	return notice.Define(notice.Failure, "corpus_"+code, english, chinese)
}

func note(code, english, chinese string) *notice.Kind {
	return notice.Define(notice.Note, "corpus_"+code, english, chinese)
}

func warning(code, english, chinese string) *notice.Kind {
	return notice.Define(notice.Warning, "corpus_"+code, english, chinese)
}

func misuse(code, english, chinese string) *notice.Kind {
	return notice.Define(notice.Misuse, "corpus_"+code, english, chinese)
}

var (
	noneNamed = misuse("none_named", "no corpus was named", "没有指定语料")
	notOpened = misuse("not_opened",
		"this corpus.Source was not made by Open or FromRows",
		"这个 corpus.Source 不是由 Open 或 FromRows 创建的")
	noRows      = failure("no_rows", "there are no rows", "没有数据行")
	everyRowBad = failure("every_row_bad",
		"every row is bad. The first: {cause}",
		"每一行都有问题。第一处：{cause}")
	holdsArrays = failure("holds_arrays",
		"this file holds NumPy arrays, not texts",
		"这个文件里是 NumPy 数组，不是文本")
	pipeAgain = failure("pipe_again",
		"a pipe can be read only once, and this needs it again. Save it to a file",
		"管道只能读一次，而这里需要再读一遍。请先存成文件")
	unreadableStart = failure("unreadable_start",
		"the first rows cannot be read, so no labels were found. Check {--encoding}",
		"开头的几行无法读取，因此没有找到标签。请检查 {--encoding}")
	noSplits = failure("no_splits",
		"there are no train and test folders to choose from",
		"没有可供选择的 train、test 文件夹")
	noSuchSplit = failure("no_such_split",
		"there is no {split} folder, only {splits}",
		"没有 {split} 文件夹，只有 {splits}")

	chosen     = note("chosen", "{choices}", "{choices}")
	byFastText = note("by_fast_text",
		"labels from fastText's __label__ words",
		"标签取自 fastText 的 __label__ 词")
	plainLines     = note("plain_lines", "a text in each row, no labels", "每行一条文本，没有标签")
	textFrom       = note("text_from", "text from {column}", "文本取自 {column}")
	labelFrom      = note("label_from", "label from {columns}", "标签取自 {columns}")
	labelsFromFile = note("labels_from_file",
		"labels from {file}, matched by their order",
		"标签取自 {file}，按顺序对应")
	labelsByID = note("labels_by_id",
		"labels from {file}, matched by id",
		"标签取自 {file}，按 id 对应")
	lastColumn    = note("last_column", "the last column ({number})", "最后一列（第 {number} 列）")
	moreColumns   = note("more_columns", "and {count} more", "另有 {count} 列")
	withoutLabels = note("without_labels", "no labels", "没有标签")
	withoutHeader = note("without_header",
		"no header ({--header yes} if there is one)",
		"没有表头（如果有，请加上 {--header yes}）")
	idFrom    = note("id_from", "id from {column}", "id 取自 {column}")
	groupFrom = note("group_from", "group from {column}", "分组取自 {column}")
	pairFrom  = note("pair_from", "second text from {column}", "第二段文本取自 {column}")
	byPlaces  = note("by_places", "a list of 0 and 1 for the classes 0 to {last}", "用 0 和 1 的列表表示类别 0 到 {last}")
	anyLabels = note("any_labels", "any number of labels a row", "每行可有任意多个标签")
	joinedBy  = note("joined_by", "joined by {joiner:q}", "以 {joiner:q} 连接")

	mayBeHeader = failure("may_be_header",
		"the first row, {cells}, may be a header or a text of the class {class}. Add {--header yes} or {--header no}",
		"第一行（{cells}）可能是表头，也可能是类别为 {class} 的一条文本。请加上 {--header yes} 或 {--header no}")
	textIsLabel = failure("text_is_label",
		"{column} cannot be both the text and the label. {listing}",
		"{column} 不能既是文本又是标签。{listing}")
	whichText = failure("which_text",
		"the text could be any of {columns}. Choose with {--text}. {listing}",
		"{columns} 都可能是文本。请用 {--text} 指定。{listing}")
	whichLabel = failure("which_label",
		"the label could be any of {columns}. Choose with {--label}. {listing}",
		"{columns} 都可能是标签。请用 {--label} 指定。{listing}")
	mayBeIndicators = failure("may_be_indicators",
		"{fault}. For several labels a row, give {--label} all their columns, with commas between them",
		"{fault}。如果每行有多个标签，请把这些列都交给 {--label}，用逗号隔开")
	noFittingRow = failure("no_fitting_row",
		"there is no row that fits the header. {listing}",
		"没有与表头相符的行。{listing}")
	unlabelledLines = failure("unlabelled_lines",
		"there are no labels. A line needs a label, a tab and a text, but most are like {line:q}. "+
			"{--delimiter} names another separator, and {--label} a file of labels",
		"没有标签。每行应为标签、制表符和文本，但多数行形如 {line:q}。可用 {--delimiter} 指定其他分隔符，或用 {--label} 指定标签文件")
	noLabelColumn = failure("no_label_column",
		"no column looks like labels. Choose one with {--label}. {listing}",
		"没有哪一列像是标签。请用 {--label} 指定。{listing}")
	noTextColumn = failure("no_text_column",
		"no column looks like text. Choose one with {--text}. {listing}",
		"没有哪一列像是文本。请用 {--text} 指定。{listing}")
	norFile = failure("nor_file",
		"{fault}. Nor is there a file of that name",
		"{fault}。也没有叫这个名字的文件")

	emptyLabel   = failure("empty_label", "the label is empty", "标签为空")
	unnamedLabel = failure("unnamed_label",
		"{--names} has no name for the label {label}",
		"{--names} 没有给出标签 {label} 的名称")
	tooManyLabels = failure("too_many_labels",
		"there are over {limit} different labels, which is the limit. Is {--label} the right column?",
		"不同的标签超过了 {limit} 个的上限。{--label} 指定的列对吗？")
	notIndicators = failure("not_indicators",
		"the label {cell:q} must be a list of {width} values, 0 or 1 for each class, as the first rows suggest",
		"从开头各行看，标签 {cell:q} 应是 {width} 个值的列表，每个类别对应一个 0 或 1")
	notOneHot = failure("not_one_hot",
		"this row has {labels} labels, where the first rows have one each. Add {--multilabel}",
		"这一行有 {labels} 个标签，而开头各行都只有一个。请加上 {--multilabel}")
	severalLabels = failure("several_labels",
		"this row has several labels, where the first rows have one each. Add {--multilabel}",
		"这一行有多个标签，而开头各行都只有一个。请加上 {--multilabel}")
	noLabelWord = failure("no_label_word",
		"this line has no __label__ word",
		"这一行没有 __label__ 词")
	notIndicator = failure("not_indicator",
		"{column} is {cell:q}, not 0 or 1",
		"{column} 的值是 {cell:q}，不是 0 或 1")
	looksJoined = warning("looks_joined",
		"{labels} may be several labels joined by {joiner:q}, but each is read as one class. {--multilabel} parts them",
		"{labels} 可能是用 {joiner:q} 连接的多个标签，但现在各算作一个类别。加上 {--multilabel} 可将其拆开")

	whichLabels = failure("which_labels",
		"it is not clear which column has the labels. Give {--label $example}. {listing}",
		"无法确定标签在哪一列。请用 {--label $example} 指定。{listing}")
	labelFileForSeveral = misuse("label_file_for_several",
		"a file of labels belongs to one file of texts, and {count} were given",
		"一个标签文件只能对应一个文本文件，而这里给出了 {count} 个")
	idTwice        = failure("id_twice", "the id {id:q} is here a second time", "id {id:q} 在这里第二次出现")
	idWithoutLabel = failure("id_without_label",
		"{file} has no label for the id {id:q}",
		"{file} 中没有 id {id:q} 的标签")
	unequalLabels = failure("unequal_labels",
		"it has {texts#text}, and {file} has {labels#label}",
		"其中有 {texts#} 条文本，而 {file} 有 {labels#} 个标签")
	skippedShifts = failure("skipped_shifts",
		"a row cannot be skipped, since the labels are matched by their order: {cause}",
		"标签按顺序对应，因此不能跳过任何一行：{cause}")
	labelsApart = failure("labels_apart",
		"a table cannot be written again with labels from another file. Put them in one file first",
		"标签来自另一个文件时，无法重新写出这张表。请先把两者合成一个文件")

	folderLabels = note("folder_labels",
		"a text in each file, labels from the folders' names",
		"每个文件一条文本，标签取自文件夹名")
	folderWithoutLabels = note("folder_without_labels",
		"a text in each file, no labels outside class folders",
		"每个文件一条文本，类别文件夹之外的文本没有标签")
	foldersHaveNoColumns = note("folders_have_no_columns",
		"class folders have no columns, so {--text} and {--label} do not apply",
		"类别文件夹没有列，{--text} 和 {--label} 不起作用")
	noColumnFor = failure("no_column_for",
		"class folders have no columns, so {--$option} cannot name one",
		"类别文件夹没有列，{--$option} 无从指定")
	passedOver = note("passed_over", "passed over {paths}", "略过了 {paths}")
	noTexts    = failure("no_texts",
		"there are no texts. A corpus needs a folder for each class, with a file for each text",
		"没有文本。语料应当每个类别一个文件夹，每条文本一个文件")
	noClassFolders = failure("no_class_folders",
		"there is no folder of texts for each class. If the corpus is one of these files, give that file: {paths}",
		"没有按类别分的文本文件夹。如果语料是下列文件之一，请直接给出该文件：{paths}")
	badName  = failure("bad_name", "the name {name:q}: {cause}", "名称 {name:q}：{cause}")
	longText = failure("long_text",
		"a text may have at most {limit} MiB",
		"一条文本最大为 {limit} MiB")
	deepFolders = failure("deep_folders",
		"folders may be nested at most {limit} deep. Does a link lead in a circle?",
		"文件夹最多嵌套 {limit} 层。是否有链接构成了循环？")
	largeArchive = failure("large_archive",
		"this archive expands to over {ratio} times its size, which is the limit. "+
			"If you trust it, unpack it and give the folder",
		"这个压缩包解开后超过自身大小的 {ratio} 倍，已达上限。如果它来源可靠，请先解开再给出文件夹")
	afterArchive = failure("after_archive",
		"more follows the end of this tar archive. If several were joined, give each as an argument",
		"这个 tar 归档结束之后还有内容。如果是几个归档拼在一起的，请逐个给出")
	noTemporary = failure("no_temporary",
		"no temporary file can be made for the texts (set TMPDIR): {cause}",
		"无法为文本创建临时文件（请设置 TMPDIR）：{cause}")
)
