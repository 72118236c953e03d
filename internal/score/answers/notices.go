package answers

import "github.com/assay/assay/notice"

var (
	mapsToNoClass = notice.Define(notice.Failure, "map_to_no_class",
		"{--map} reads {answer:q} as {target:q}, which is none of the classes ({classes})",
		"{--map} 把 {answer:q} 读作 {target:q}，但它不是任何一个类别（{classes}）")
	mapNeedsTwoColumns = notice.Define(notice.Failure, "map_needs_two_columns",
		"a map has two columns, an answer and its class, or is a JSON object from answers to classes",
		"映射文件应有两列（回答及其类别），或是从回答到类别的 JSON 对象")
	mappedTwice = notice.Define(notice.Failure, "mapped_twice",
		"{answer:q} is read both as {first:q} and as {second:q}", "{answer:q} 既被读作 {first:q}，又被读作 {second:q}")
)
