package batch

import "github.com/assay/assay/notice"

var (
	badLength = notice.Define(notice.Failure, "row_length",
		"the length {length} is not between 0 and {most}", "长度 {length} 不在 0 到 {most} 之间")
	badEnd = notice.Define(notice.Failure, "row_end",
		"{end:q} is not an end of a row: choose pre or post", "{end:q} 不是行的一端：请选择 pre 或 post")
	badCut = notice.Define(notice.Failure, "row_cut",
		"{end:q} is not an end of a row: choose pre, post or middle", "{end:q} 不是行的一端：请选择 pre、post 或 middle")
	noColumn = notice.Define(notice.Failure, "class_without_column",
		"row {row} has class {class}, and there are {columns} columns", "第 {row} 行的类别是 {class}，但只有 {columns} 列")
)
