package fetch

import "github.com/assay/assay/notice"

func failure(code, english, chinese string) *notice.Kind {
	return notice.Define(notice.Failure, "download_"+code, english, chinese)
}

var (
	silent   = failure("silent", "the server has sent nothing for a minute", "服务器已有一分钟没有发来任何数据")
	tooLarge = failure("too_large",
		"the server's file is over the limit of {limit} MiB, so it is another file",
		"服务器上的文件超过了 {limit} MiB 的上限，因此不是所需的文件")
	noCache = failure("no_cache",
		"there is no cache folder ({cause}): set ASSAY_CACHE",
		"没有缓存文件夹（{cause}）：请设置 ASSAY_CACHE")
	refused   = failure("refused", "the server answered {status}", "服务器的回答是 {status}")
	cut       = failure("cut", "the connection was cut after {bytes} bytes", "连接在传输 {bytes} 字节后中断")
	wrongHash = failure("wrong_hash",
		"the hash is {hash}, where {published} is published",
		"哈希值是 {hash}，而公布的是 {published}")
)
