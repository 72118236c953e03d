package output

import "github.com/assay/assay/notice"

func failure(code, english, chinese string) *notice.Kind {
	return notice.Define(notice.Failure, "output_"+code, english, chinese)
}

var (
	isInput = failure("is_input",
		"{path} is an input of this command, so it will not be overwritten. Choose another output",
		"{path} 是本命令的输入，不会被覆盖。请另选输出位置")
	insideInput = failure("inside_input",
		"{path} is inside the input folder {folder}, so it will not be overwritten. Choose another output",
		"{path} 在输入文件夹 {folder} 之内，不会被覆盖。请另选输出位置")
	namedTwice  = failure("named_twice", "{path} is named for two outputs", "有两个输出都指定为 {path}")
	interrupted = failure("interrupted", "interrupted", "已中断")
	cannotWrite = failure("cannot_write",
		"cannot write {path}: {cause}",
		"无法写入 {path}：{cause}")
	cannotPlace = failure("cannot_place",
		"cannot put {path} in place. Is it open in another program?",
		"无法把 {path} 放到位。它是否正被其他程序打开？")
	folderHeld = failure("folder_held",
		"another run holds the folder {folder}. Try again when it has finished",
		"另一个任务正占用文件夹 {folder}。请等它结束后再试")
)
