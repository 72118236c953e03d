package table

import "github.com/assay/assay/notice"

func failure(code, english, chinese string) *notice.Kind {
	return notice.Define(notice.Failure, "table."+code, english, chinese)
}

func note(code, english, chinese string) *notice.Kind {
	return notice.Define(notice.Note, "table."+code, english, chinese)
}

func warning(code, english, chinese string) *notice.Kind {
	return notice.Define(notice.Warning, "table."+code, english, chinese)
}

func misuse(code, english, chinese string) *notice.Kind {
	return notice.Define(notice.Misuse, "table."+code, english, chinese)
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
