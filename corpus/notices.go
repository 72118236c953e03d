package corpus

import "github.com/assay/assay/notice"

var noGroups = notice.Define(notice.Failure, "corpus.no_groups",
	"class folders have no columns, so {--$option} cannot name one", "按类别分的文件夹没有列，{--$option} 无从指定")
