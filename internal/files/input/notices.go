package input

import "github.com/assay/assay/notice"

func failure(code, english, chinese string) *notice.Kind {
	return notice.Define(notice.Failure, "input_"+code, english, chinese)
}

func note(code, english, chinese string) *notice.Kind {
	return notice.Define(notice.Note, "input_"+code, english, chinese)
}

// CutShort is the error of a file that ends too early.
var CutShort = failure("cut_short", "the file is cut short", "文件不完整，末尾被截断")

var (
	inFile = failure("in_file", "{file}: {cause}", "{file}：{cause}")
	atLine = failure("at_line", "{file}:{line}: {cause}", "{file}:{line}：{cause}")
	atRow  = failure("at_row", "{file}, row {row:q}: {cause}", "{file} 的 {row:q} 行：{cause}")

	missingFile = failure("missing", "no such file or directory", "没有这个文件或文件夹")
	forbidden   = failure("forbidden", "permission denied", "没有读取权限")
	isFolder    = failure("is_folder", "is a directory", "这是文件夹，而这里需要文件")
	zstdWindow  = failure("zstd_window",
		"this zstd file is damaged, or its window is over the limit of {limit} MiB. Unpack it with zstd -d --long=31",
		"这个 zstd 文件已损坏，或其窗口超过了 {limit} MiB 的上限。请先用 zstd -d --long=31 解压")
	heldTooMuch = failure("held_too_much",
		"this format is read into memory when it is compressed or piped, up to {limit} MiB. Give it as a plain file",
		"这种格式在压缩或经管道传入时要整个读入内存，上限为 {limit} MiB。请直接给出未压缩的文件")

	noEncoding = notice.Define(notice.Misuse, "input_no_encoding",
		"there is no encoding {name:q}. Usual ones are utf-8, gb18030, big5, utf-16le and windows-1252",
		"没有 {name:q} 这种编码。常用的有 utf-8、gb18030、big5、utf-16le 和 windows-1252")
	wrongEncoding = failure("wrong_encoding",
		"this is not valid {name}. Check {--encoding}", "这不是有效的 {name} 文本。请检查 {--encoding}")
	notUTF8 = failure("not_utf8",
		"this is not UTF-8. If the file comes from Chinese Windows, add {--encoding gb18030}; "+
			"from Western Windows, {--encoding windows-1252}",
		"这不是 UTF-8 文本。如果文件来自中文 Windows，请加上 {--encoding gb18030}；来自西文 Windows，则加上 {--encoding windows-1252}")
	longList   = failure("long_list", "a list may have at most {limit} MiB", "列表最大为 {limit} MiB")
	listIsUTF8 = failure("list_is_utf8",
		"this list is valid UTF-8, but {--encoding} says {name}. Save it in that encoding, or as UTF-8 with a byte order mark",
		"这个列表是有效的 UTF-8，但 {--encoding} 指定了 {name}。请改存为该编码，或带字节顺序标记（BOM）的 UTF-8")

	emptyLines = note("empty_lines",
		"passed over {lines#empty line}, so the rows are not numbered as the lines are", "略过了 {lines#} 个空行，因此记录的序号与行号不一致")
	skippedRows = note("skipped", "skipped {rows#bad row}", "跳过了 {rows#} 个有问题的行")
	skippedRow  = note("skipped_row", "  {cause}", "  {cause}")
	skippedMore = note("skipped_more", "  and {rows} more", "  另有 {rows} 行")

	notBytes       = failure("not_bytes", "this is a table in memory, where a file is needed", "这里需要文件，给出的却是内存中的表")
	unequalColumns = failure("unequal_columns",
		"{first:q} has {rows#row} and {other:q} has {others#}", "{first:q} 有 {rows#} 行，而 {other:q} 有 {others#} 行")
	unequalIndex   = failure("unequal_index", "the index has {names#name} for {rows#row}", "索引有 {names#} 个名称，而表有 {rows#} 行")
	unequalMissing = failure("unequal_missing",
		"{column:q} has {values#value}, but says of {marks#} whether they are missing", "{column:q} 有 {values#} 个值，缺失标记却有 {marks#} 个")
	mixedColumn  = failure("mixed_column", "{column:q} has values of several types", "{column:q} 同时含有多种类型的值")
	raggedMatrix = failure("ragged_matrix",
		"{column:q} has {values#value}, which do not make rows of {width}", "{column:q} 有 {values#} 个值，无法排成每行 {width} 个")
)
