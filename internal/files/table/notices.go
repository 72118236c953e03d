package table

import "github.com/assay/assay/notice"

func failure(code, english, chinese string) *notice.Kind {
	return notice.Define(notice.Failure, "table_"+code, english, chinese)
}

func note(code, english, chinese string) *notice.Kind {
	return notice.Define(notice.Note, "table_"+code, english, chinese)
}

func warning(code, english, chinese string) *notice.Kind {
	return notice.Define(notice.Warning, "table_"+code, english, chinese)
}

func misuse(code, english, chinese string) *notice.Kind {
	return notice.Define(notice.Misuse, "table_"+code, english, chinese)
}

var (
	tooWide    = failure("too_wide", "a table may have at most {limit} columns", "一张表最多有 {limit} 列")
	twoColumns = failure("two_columns",
		"columns {first} and {second} are both called {name:q}. Give the number of the one you mean",
		"第 {first} 列和第 {second} 列都叫 {name:q}。请用列号指明")
	noColumn = failure("no_column",
		"there is no column {name:q}. {listing}",
		"没有 {name:q} 这一列。{listing}")
	listedColumns = note("listed_columns", "The columns are {columns}", "现有的列是 {columns}")
	listedNothing = note("listed_nothing", "The file has no rows", "文件中没有数据行")
	listedRow     = note("listed_row",
		"No header was found, so columns go by number, up to {width}. The first row is {cells}",
		"没有找到表头，列只能用编号指定，最大为 {width}。第一行是 {cells}")
	listedUnsplit = note("listed_unsplit",
		"{listing}. If {delimiter} separates the cells, add {--delimiter $quoted}",
		"{listing}。如果单元格是用 {delimiter} 分隔的，请加上 {--delimiter $quoted}")
	columnNumber = note("column_number", "column {number}", "第 {number} 列")
	columnName   = note("column_name", "{name:q}", "{name:q}")
	inColumn     = failure("in_column", "column {name:q}: {cause}", "{name:q} 列：{cause}")
	notText      = failure("not_text", "a value in this row is not UTF-8 text", "这一行有一个值不是 UTF-8 文本")
	longValue    = failure("long_value",
		"a value may have at most {limit} MiB",
		"单个值最大为 {limit} MiB")
	badCode = failure("bad_code",
		"{column:q} has the code {code}, and {strings#string} to look it up in",
		"{column:q} 的编码为 {code}，而可供查找的字符串只有 {strings#} 个")

	emptyNumber = failure("empty_number", "{what} is empty", "{what}为空")
	notNumber   = failure("not_number",
		"{what} is {cell:q}, not a finite number",
		"{what}是 {cell:q}，不是有限的数")
	notFinite = failure("not_finite",
		"{what} is {value}, not a finite number",
		"{what}是 {value}，不是有限的数")
	doubtfulComma = failure("doubtful_comma",
		"{what} is {cell:q}, whose comma may mark decimals or thousands. Write it with a point, or without the comma",
		"{what}是 {cell:q}，其中的逗号可能是小数点，也可能是千位分隔符。请改用小数点，或去掉逗号")
	shortenedList = failure("shortened_list",
		"the list {list} has lost its middle, as a long array does when it is printed. Save it with tolist(), or as Parquet",
		"列表 {list} 缺了中间部分：长数组在打印时会被省略。请先调用 tolist()，或保存为 Parquet")
	blankRowsKept = warning("blank_rows_kept",
		"a row of empty cells, first on line {line}, is taken for one without labels. Delete such rows if they are none",
		"全是空单元格的行（首次出现在第 {line} 行）视为没有标签的行。如果它们不是数据行，请删除")
	blankRowsLeft = warning("blank_rows_left",
		"a row of empty cells, first on line {line}, is left out. If it is a row without labels, write [] in its cells, or add an id column",
		"全是空单元格的行（首次出现在第 {line} 行）未计入。如果它是没有标签的行，请在单元格里写 []，或增加一个 id 列")
	openList = failure("open_list",
		"a quote is not closed in the list {list}",
		"列表 {list} 中有引号没有闭合")

	firstIsRow = note("first_is_row",
		"line {line} is read as a row. If it is a header, add {--header yes}",
		"第 {line} 行按数据读取。如果它是表头，请加上 {--header yes}")
	firstIsHeader = note("first_is_header",
		"line {line} is read as the header. If it is a row, add {--header no}",
		"第 {line} 行按表头读取。如果它是数据，请加上 {--header no}")
	titleAboveHeader = note("title_above_header",
		"the header is on line {line}; what is above it is passed over as a title",
		"表头在第 {line} 行，其上的内容视为标题，已略过")
	titleAboveRows = note("title_above_rows",
		"what is above line {line} is passed over as a title. If it is a row, add {--header no}",
		"第 {line} 行以上的内容视为标题，已略过。如果那是数据，请加上 {--header no}")
	longTitle = failure("long_title",
		"line {line} looks like a header, but at most {limit} rows of a title may stand above one. "+
			"Remove the title, or add {--header no}",
		"第 {line} 行像是表头，但表头之上最多只能有 {limit} 行标题。请删去标题，或加上 {--header no}")
	repeatedHeader = failure("repeated_header",
		"the header is here again. To read several files as one, give each as an argument",
		"表头在这里又出现了一次。要把多个文件合在一起读，请逐个给出")

	zeroBytes = failure("zero_bytes",
		"this is not UTF-8 text: it has zero bytes. If it is UTF-16 without a byte order mark, add {--encoding utf-16le}",
		"这不是 UTF-8 文本：其中有零字节。如果是不带字节顺序标记的 UTF-16，请加上 {--encoding utf-16le}")
	longRow = failure("long_row",
		"this row is longer than the limit of {limit} MiB, or a quote in it is never closed",
		"这一行超过了 {limit} MiB 的上限，或者其中有引号始终没有闭合")
	openQuote = failure("open_quote",
		"a quote opens a cell and is never closed",
		"单元格以引号开头，但引号始终没有闭合")
	strayQuote = failure("stray_quote",
		`a cell starts with a quote and goes on after the next one. Inside quotes, a quote is written twice ("")`,
		`单元格以引号开头，却在下一个引号之后还有内容。引号内的引号要写两次（""）`)
	unlikeHeader = failure("unlike_header",
		"this row has {cells#cell} where the header has {width}",
		"这一行有 {cells#} 个单元格，而表头有 {width} 个")
	unlikeRows = failure("unlike_rows",
		"this row has {cells#cell} where other rows have {width}",
		"这一行有 {cells#} 个单元格，而其他行有 {width} 个")
	lacksSeparator = failure("lacks_separator",
		"{fault}: there is no {separator} in it",
		"{fault}：其中没有{separator}")
	needsQuotes = failure("needs_quotes",
		"{fault}. A cell with a {separator} in it needs quotes",
		"{fault}。含有{separator}的单元格需要加引号")
	otherSeparator = note("other_separator", "{separator:q}", "{separator:q}")
	badDelimiter   = misuse("bad_delimiter",
		"{--delimiter} cannot hold a line break or a double quote",
		"{--delimiter} 不能含有换行符或双引号")
	needsDelimiter = failure("needs_delimiter",
		"the cells seem to be separated by {delimiter}. Add {--delimiter $quoted}, or the one that is right",
		"单元格似乎是用 {delimiter} 分隔的。请加上 {--delimiter $quoted}，或给出正确的分隔符")
	quotesAsText = warning("quotes_as_text",
		"a quote opens a cell on line {first} and the next is on line {last}, but each line between is a whole row. "+
			"The quotes are read as text",
		"第 {first} 行有单元格以引号开头，下一个引号在第 {last} 行，但其间每一行都是完整的记录。这些引号按普通文字读取")
	swallowedRows = warning("swallowed_rows",
		"lines {first} to {last} are read as one row, since a quote joins them, though each looks like a row of its own",
		"第 {first} 至 {last} 行被引号连在一起，按一条记录读取，但每一行看起来都是独立的记录")
	quoteAsText = note("quote_as_text",
		"line {line} has a quote that encloses no cell. Such quotes are read as text",
		"第 {line} 行有一个引号并未括住整个单元格。这样的引号按普通文字读取")
)

var separatorNames = map[string]*notice.Kind{
	"\t": note("tab", "tab", "制表符"),
	";":  note("semicolon", "semicolon", "分号"),
	",":  note("comma", "comma", "逗号"),
	"|":  note("bar", "bar", "竖线"),
	" ":  note("space", "space", "空格"),
}

var (
	otherRows = note("other_rows",
		"the array {name:q} is passed over: it has {rows} rows, and the table has {others}",
		"略过了数组 {name:q}：它有 {rows} 行，而表有 {others} 行")
	oneSheet = note("one_sheet",
		"reading only the sheet {name:q}, of {sheets}. Choose another with {--sheet}",
		"工作表有 {sheets}，只读取其中的 {name:q}。可用 {--sheet} 另选")
)

var (
	cutParquet = failure("cut_parquet",
		"this Parquet file is damaged or cut short: {cause}",
		"这个 Parquet 文件已损坏或不完整：{cause}")
	damagedParquet = failure("damaged_parquet",
		"this Parquet file is damaged: {cause}",
		"这个 Parquet 文件已损坏：{cause}")
	longPage  = failure("long_page", "a page runs past its column", "有一页超出了所在列的范围")
	largePage = failure("large_page",
		"a Parquet page may expand to at most {limit} MiB",
		"Parquet 的一页解压后最大为 {limit} MiB")
	fewValues = failure("few_values", "it has fewer values than the file has rows", "它的值比文件的行数少")
	largeRows = failure("large_rows",
		"{rows} rows expand to more than {limit} MiB",
		"{rows} 行展开后超过了 {limit} MiB")
	unreadColumns = note("unread_columns",
		"passed over {columns}, whose types make no cell",
		"略过了 {columns}：其类型无法读成单元格")
	hasClassLabel = note("has_class_label",
		"its metadata names the classes of {column:q} ({names}), and -1 there is no label. {--names} takes this file",
		"元数据给出了 {column:q} 的类别名（{names}），其中 -1 表示没有标签。{--names} 可直接使用这个文件")
)

var (
	foreign = failure("foreign",
		"this is in the format of {format}, which assay does not read. Save the rows as CSV, JSON Lines or Parquet",
		"这是 {format} 格式，assay 无法读取。请把数据另存为 CSV、JSON Lines 或 Parquet")
	lfsPointer = failure("lfs_pointer",
		"this is a Git LFS pointer, not the file itself. Run git lfs pull",
		"这只是 Git LFS 的指针，不是文件本身。请运行 git lfs pull")
	packed = failure("packed",
		"this is an archive, which is not read as a table. Unpack it and give the file",
		"这是一个归档文件，不能当作表读取。请解开后给出其中的文件")
	cutZip = failure("cut_zip",
		"this zip archive or workbook is damaged or cut short ({cause})",
		"这个 zip 压缩包或工作簿已损坏或不完整（{cause}）")
	severalMembers = failure("several_members",
		"this zip archive holds {files#file}, where one table is needed: {names}. Unpack it",
		"这里需要一张表，而这个 zip 压缩包里有 {files#} 个文件：{names}。请先解压")
	password = failure("password", "this archive has a password. Unpack it first", "这个压缩包有密码。请先解压")

	readParts = note("read_parts",
		"read as one table of {parts#part}",
		"按一张表读取，共 {parts#} 个分片")
	notTable = failure("not_table",
		"is a directory, and not one of a table's parts as Spark or datasets writes it. Give the files in it",
		"这是文件夹，而且不是 Spark 或 datasets 写出的分片表。请给出其中的文件")
	noParts    = failure("no_parts", "this folder has no part with rows", "这个文件夹里没有数据分片")
	unfinished = failure("unfinished",
		"this folder has a _temporary folder, so the job that writes it has not finished",
		"这个文件夹里还有 _temporary，写入它的作业尚未完成")
	missingShards = failure("missing_shards",
		"this folder has {shards#shard}, whose names say that there are {count}",
		"这个文件夹里有 {shards#} 个分片，而文件名表明应有 {count} 个")
	severalSplits = failure("several_splits",
		"this folder holds the splits {splits}. Give one, such as {example}",
		"这个文件夹包含 {splits} 几个部分。请指定其中一个，例如 {example}")
	outsideFolder = failure("outside_folder",
		"it names a file outside its folder",
		"其中提到的文件不在它所在的文件夹里")
	otherPartitions = failure("other_partitions",
		"{first} and {other} are not partitioned by the same columns",
		"{first} 和 {other} 的分区列不同")
	otherColumns = failure("other_columns",
		"its columns are not those of {first}. {listing}",
		"它的列与 {first} 不同。{listing}")
	otherClasses = failure("other_classes",
		"its metadata names the classes of {column:q} otherwise than that of {first}",
		"它的元数据中 {column:q} 的类别名与 {first} 不同")

	badJSON  = failure("bad_json", "this is not valid JSON: {cause}", "这不是有效的 JSON：{cause}")
	deepJSON = failure("deep_json",
		"JSON may nest at most {limit} deep",
		"JSON 最多嵌套 {limit} 层")
	deepObjects = failure("deep_objects",
		"JSON objects may nest at most {depth} deep, under {limit} KiB of keys",
		"JSON 对象最多嵌套 {depth} 层，各层键名合计不超过 {limit} KiB")
	openValue = failure("open_value",
		"the JSON value that starts here is not closed",
		"从这里开始的 JSON 值没有闭合")
	unclosedArray = failure("unclosed_array",
		"the file is cut short: its JSON array is not closed",
		"文件不完整：JSON 数组没有闭合")
	keyTwice  = failure("key_twice", "the key {key:q} is here twice", "键 {key:q} 在这里出现了两次")
	mixedRows = failure("mixed_rows",
		"some rows are JSON objects and some are not",
		"有的行是 JSON 对象，有的不是")
	unlikeValues = failure("unlike_values",
		"this row has {values} values where other rows have {width}",
		"这一行有 {values} 个值，而其他行有 {width} 个")
	longDocument = failure("long_document",
		"a JSON object may have at most {limit} MiB. Save the rows as JSON Lines",
		"单个 JSON 对象最大为 {limit} MiB。请另存为 JSON Lines")
	largeDocument = failure("large_document",
		"this JSON object expands to over {limit} MiB of rows. Save them as JSON Lines",
		"这个 JSON 对象展开成行后超过 {limit} MiB。请另存为 JSON Lines")
	severalArrays = failure("several_arrays",
		"this JSON object holds several arrays of rows. Save the one you mean in a file of its own",
		"这个 JSON 对象里有多个数据数组。请把需要的那个单独存成文件")
	splitRowWidth = failure("split_row_width",
		"row {row} has {values} values for {columns} columns",
		"第 {row} 行有 {values} 个值，而表有 {columns} 列")
	unequalLists = failure("unequal_lists",
		"{first:q} has {values} values and {other:q} has {others}",
		"{first:q} 有 {values} 个值，而 {other:q} 有 {others} 个")
	unequalKeys = failure("unequal_keys",
		"{first:q} and {other:q} do not have the same keys in the same order",
		"{first:q} 和 {other:q} 的键或键的顺序不同")
	squareDocument = warning("square_document",
		"nothing shows which way this {size} × {size} table lies. "+
			`It is read as pandas' orient={orient:q}; orient="records" leaves no doubt`,
		`无法看出这张 {size} × {size} 的表哪个方向是行，现按 pandas 的 orient={orient:q} 读取；用 orient="records" 保存则不会有歧义`)
	oblongDocument = note("oblong_document",
		"read as {rows#row} of {columns#column}, as with pandas' orient={orient:q}",
		"按 pandas 的 orient={orient:q} 读取，共 {rows#} 行 {columns#} 列")

	oldWorkbook = failure("old_workbook",
		"this is an old or password-protected workbook. Save it as .xlsx or .csv",
		"这是旧格式或有密码的工作簿。请另存为 .xlsx 或 .csv")
	damagedWorkbook = failure("damaged_workbook",
		"this workbook is damaged: {cause}",
		"这个工作簿已损坏：{cause}")
	damagedPart = failure("damaged_part",
		"this workbook is damaged in {part}: {cause}",
		"这个工作簿的 {part} 已损坏：{cause}")
	deepXML = failure("deep_xml",
		"its XML nests more than {limit} deep",
		"其 XML 嵌套超过了 {limit} 层")
	largeWorkbook = failure("large_workbook",
		"a workbook may expand to at most {limit} MiB. Save the sheet as CSV",
		"工作簿解压后最大为 {limit} MiB。请把工作表另存为 CSV")
	noSheet = failure("no_sheet",
		"there is no sheet {name:q}. The sheets are {sheets}",
		"没有 {name:q} 这张工作表。现有的工作表是 {sheets}")
	outsideTable = failure("outside_table",
		"this row has a value in column {column}, and the table has {width}",
		"这一行的第 {column} 列有值，而表只有 {width} 列")
	uncalculated = failure("uncalculated",
		"the formula in {cell} was never calculated. Open the workbook in a spreadsheet, recalculate it and save it",
		"{cell} 中的公式从未计算过。请用电子表格软件打开工作簿，重新计算后保存")

	noArrays   = failure("no_arrays", "this archive holds no array of rows", "这个文件里没有可作为数据列的数组")
	manyArrays = failure("many_arrays",
		"a .npz file may have at most {limit} arrays",
		"一个 .npz 文件最多有 {limit} 个数组")
	notColumn = note("not_column",
		"the array {name:q} is passed over: {cause}",
		"略过了数组 {name:q}：{cause}")
)

var (
	noClassNames    = failure("no_class_names", "its metadata names no classes", "它的元数据中没有类别名")
	whichClassNames = failure("which_class_names",
		"its metadata names the classes of {columns}. Choose one, by adding :{example} to the path",
		"它的元数据给出了 {columns} 的类别名。请指定其中一列，例如在路径后加上 :{example}")
)
