package arrow

import "github.com/assay/assay/notice"

func failure(code, english, chinese string) *notice.Kind {
	return notice.Define(notice.Failure, "arrow_"+code, english, chinese)
}

var (
	damaged   = failure("damaged", "this Arrow file is damaged", "这个 Arrow 文件已损坏")
	bigEndian = failure("big_endian",
		"this Arrow file is big-endian, which cannot be read. Save it as Parquet",
		"这个 Arrow 文件是大端序的，无法读取。请另存为 Parquet")
	noColumns = failure("no_columns",
		"this Arrow file has no column that can be read",
		"这个 Arrow 文件没有可读取的列")
	largeSchema = failure("large_schema",
		"an Arrow schema may nest at most {depth} deep, and take {limit} MiB",
		"Arrow 的结构定义最多嵌套 {depth} 层，最大为 {limit} MiB")
	largeBatch = failure("large_batch",
		"a batch of an Arrow file may expand by at most {limit} MiB. Save it in smaller batches, or uncompressed",
		"Arrow 文件的一批数据解压后最多增加 {limit} MiB。请分成更小的批次保存，或不压缩")
	longValue = failure("long_value",
		"a value may have at most {limit} MiB",
		"单个值最大为 {limit} MiB")
)
