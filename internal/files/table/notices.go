package table

import "github.com/assay/assay/notice"

func failure(code, english, chinese string) *notice.Kind {
	return notice.Define(notice.Failure, "table."+code, english, chinese)
}

var badCode = failure("bad_code", "{column:q} has the code {code}, and {strings#string} to look it up in",
	"{column:q} 的编码为 {code}，而可供查找的字符串只有 {strings#} 个")
