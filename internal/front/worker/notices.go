package worker

import "github.com/assay/assay/notice"

var (
	badRequest = notice.Define(notice.Misuse, "worker_bad_request", "an argument cannot be used: {cause}", "有参数无法使用：{cause}")
	unknownJob = notice.Define(notice.Misuse, "worker_unknown_job",
		"this program has no job {name:q}, so it is not the one that came with the Python package",
		"此程序没有任务 {name:q}，可见它不是随 Python 包安装的那一个")
	onlyFiles   = notice.Define(notice.Misuse, "worker_only_files", "{job} takes paths, not rows", "{job} 只接受路径，不接受数据行")
	pageGone    = notice.Define(notice.Failure, "worker_page_gone", "the worker no longer has this result", "工作进程已不再保留此结果")
	modelNeeded = notice.Define(notice.Failure, "worker_model_needed", "the worker does not have this model", "工作进程中没有此模型")
)
