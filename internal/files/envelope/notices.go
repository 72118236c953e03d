package envelope

import "github.com/assay/assay/notice"

func failure(code, english, chinese string) *notice.Kind {
	return notice.Define(notice.Failure, "envelope_"+code, english, chinese)
}

var (
	foreign = failure("foreign",
		"this is not a model or state that assay wrote",
		"这不是 assay 写出的模型或状态文件")
	damagedHeader = failure("damaged_header",
		"the file is cut short or damaged in its first line",
		"文件不完整，或第一行已损坏")
	cutShort = failure("cut_short",
		"the {kind} is cut short: {here} of its {length} bytes are here",
		"这个 {kind} 文件不完整：应有 {length} 字节，只有 {here} 字节")
	wrongChecksum = failure("wrong_checksum",
		"the {kind} is damaged: its checksum does not match",
		"这个 {kind} 文件已损坏：校验和不符")
	moreFollows = failure("more_follows",
		"the {kind} is damaged: more bytes follow its end",
		"这个 {kind} 文件已损坏：结尾之后还有内容")
	otherKind = failure("other_kind",
		"this file is of the kind {kind:q}, where {needed:q} is needed",
		"这个文件的类型是 {kind:q}，而这里需要 {needed:q}")
	newerVersion = failure("newer_version",
		"this {kind} has format version {version} and this assay reads up to {newest}: use a newer assay",
		"这个 {kind} 文件的格式版本是 {version}，当前的 assay 最高只能读 {newest}：请使用更新的 assay")
)
