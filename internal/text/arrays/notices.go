package arrays

import "github.com/assay/assay/notice"

// Encoding.
var (
	encoded = notice.Define(notice.Note, "arrays_encoded",
		"{rows#row} of {length#id}; unknown tokens {unknown_share:.2%} ({unknown} of {tokens}); cut rows {cut_share:.2%} ({cut} of {rows})",
		"{rows#} 行，每行 {length#} 个编号；未知词元 {unknown_share:.2%}（{tokens} 个中的 {unknown} 个）；截断的行 {cut_share:.2%}（{cut} 行）")
	droppedEmpty = notice.Define(notice.Note, "arrays_dropped_empty",
		"dropped {rows#row} without text: {places}", "丢弃了 {rows#} 个没有文本的行：{places}")
	droppedManyEmpty = notice.Define(notice.Note, "arrays_dropped_many_empty",
		"dropped {rows#row} without text: {places} and {more} more",
		"丢弃了 {rows#} 个没有文本的行：{places}，另有 {more} 行")
	noText = notice.Define(notice.Failure, "arrays_no_text",
		"{corpus}: no row has any text", "{corpus}：没有一行带有文本")
	badClassNumbers = notice.Define(notice.Failure, "arrays_bad_class_numbers",
		"the classes run from {least} to {most}, and must be between 0 and {limit}",
		"类别编号从 {least} 到 {most}，但必须在 0 到 {limit} 之间")
	rowTooLong = notice.Define(notice.Failure, "arrays_row_too_long",
		"a row has {ids} ids, and the limit is {limit}. Cut the rows with {--length}",
		"有一行有 {ids} 个编号，而上限是 {limit}。请用 {--length} 截断")
	someUnlabelled = notice.Define(notice.Failure, "arrays_some_unlabelled",
		"{unlabelled} of the {rows} rows have no label. Encode those apart from the others",
		"{rows} 行中有 {unlabelled} 行没有标签。请把它们与其他行分开编码")
	tooManyColumns = notice.Define(notice.Failure, "arrays_too_many_columns",
		"{classes} classes cannot each have a column: the limit is {limit}. Is {--label} the right column?",
		"{classes} 个类别无法各占一列：上限是 {limit}。{--label} 选对列了吗？")
	spoolFailed = notice.Define(notice.Failure, "arrays_spool_failed",
		"a temporary file failed (TMPDIR chooses its place): {cause}",
		"临时文件出错（可用 TMPDIR 指定位置）：{cause}")
)

// Reading ids.
var (
	isKeras = notice.Define(notice.Failure, "arrays_is_keras",
		"this is a data set of Keras", "这是 Keras 数据集")
	tooManyIDs = notice.Define(notice.Failure, "arrays_too_many_ids",
		"a row may have at most {limit} ids", "一行最多只能有 {limit} 个编号")
	notIntegers = notice.Define(notice.Failure, "arrays_not_integers",
		"the array does not hold integers, so these are not ids", "数组里不是整数，所以不是编号")
	lineTooLong = notice.Define(notice.Failure, "arrays_line_too_long",
		"a line may have at most {limit} MiB", "一行最多只能有 {limit} MiB")
	noList = notice.Define(notice.Failure, "arrays_no_list",
		"this is not a JSON object with a list of ids under \"x\" or \"input_ids\"",
		"这不是在 \"x\" 或 \"input_ids\" 下带有编号列表的 JSON 对象")
	openList = notice.Define(notice.Failure, "arrays_open_list",
		"a list of ids must end on its line", "编号列表必须在同一行内结束")
	notAnID = notice.Define(notice.Failure, "arrays_not_an_id",
		"{text:q} is not an id. A line holds one row of whole numbers", "{text:q} 不是编号。每行应是一串整数")
	maskMisfit = notice.Define(notice.Failure, "arrays_mask_misfit",
		"attention_mask does not have the shape of the ids", "attention_mask 的形状与编号不一致")
)
