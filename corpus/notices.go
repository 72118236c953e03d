package corpus

import "github.com/assay/assay/notice"

var noGroups = notice.Define(notice.Failure, "corpus.no_groups",
	"class folders have no columns, so {--group} cannot name one", "按类别分的文件夹没有列，{--group} 无从指定")
