package keras

import "github.com/assay/assay/notice"

func failure(code, english, chinese string) *notice.Kind {
	return notice.Define(notice.Failure, "keras_"+code, english, chinese)
}

func misuse(code, english, chinese string) *notice.Kind {
	return notice.Define(notice.Misuse, "keras_"+code, english, chinese)
}

var (
	noDataset = failure("no_dataset",
		"this is not a Keras data set: it has neither x_train, y_train, x_test and y_test, nor lists in x with classes in y",
		"这不是 Keras 数据集：既没有 x_train、y_train、x_test 和 y_test，也不是 x 存列表、y 存类别的形式")
	largeSplit = failure("large_split",
		"the shape {shape} of {array} is past the limits of {rows} rows and {values} values",
		"{array} 的形状 {shape} 超过了 {rows} 行、{values} 个值的上限")
	notLists = failure("not_lists",
		"the rows of {array} are not lists of integers",
		"{array} 的各行不是整数列表")
	notClasses = failure("not_classes",
		"{classes} does not have one whole number for each of the {rows} rows of {array}",
		"{classes} 没有为 {array} 的 {rows} 行各给出一个整数")
	inRow = failure("in_row",
		"row {row} of {array}: {cause}",
		"{array} 的第 {row} 行：{cause}")
	inArray     = failure("in_array", "{array}: {cause}", "{array}：{cause}")
	largeNumber = failure("large_number", "the number {number} is too large", "数值 {number} 太大")
	noShortRow  = failure("no_short_row",
		"no row is shorter than {length} ids: raise MaxLen",
		"没有哪一行短于 {length} 个编号：请调大 MaxLen")
	emptyRow = failure("empty_row",
		"row {row} is empty, so Keras finds no greatest id: set NumWords",
		"第 {row} 行为空，Keras 因此找不到最大的编号：请设置 NumWords")
	badSeed = misuse("bad_seed",
		"the seed {seed} is not between 0 and 2³²-1",
		"种子 {seed} 不在 0 到 2³²-1 之间")
	badShare = misuse("bad_share",
		"the test share {share} is not between 0 and 1",
		"测试集比例 {share} 不在 0 到 1 之间")
	badID = misuse("bad_id", "the id {id} is out of range", "编号 {id} 超出范围")
)
