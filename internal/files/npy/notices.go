package npy

import "github.com/assay/assay/notice"

func failure(code, english, chinese string) *notice.Kind {
	return notice.Define(notice.Failure, "npy_"+code, english, chinese)
}

var (
	notNPY     = failure("not_npy", "this is not a .npy file", "这不是 .npy 文件")
	cutArchive = failure("cut_archive",
		"this is not a whole .npz file: {cause}",
		"这不是完整的 .npz 文件：{cause}")
	noArray = failure("no_array",
		"there is no array {name}, only {names}",
		"没有数组 {name}，只有 {names}")
	longHeader = failure("long_header",
		"the .npy header is longer than the limit of {limit} bytes",
		".npy 文件头超过了 {limit} 字节的上限")
	damagedHeader = failure("damaged_header", "the .npy header is damaged", ".npy 文件头已损坏")
	cutArray      = failure("cut_array",
		"the file ends before its array of shape {shape} does",
		"形状为 {shape} 的数组还没读完，文件就结束了")
	outsideLimits = failure("outside_limits",
		"the shape {shape} is outside the limits of 1 to {columns} columns and {values} values",
		"形状 {shape} 超出了限制：1 至 {columns} 列，最多 {values} 个值")
	largeArray = failure("large_array",
		"the shape {shape} is past the limits of {values} values and {limit} MiB",
		"形状 {shape} 超过了 {values} 个值、{limit} MiB 的上限")
	longStrings = failure("long_strings",
		"strings of type {type:q} cannot be read: the limit is {limit} characters",
		"无法读取类型为 {type:q} 的字符串：上限为 {limit} 个字符")
	largeValue = failure("large_value", "the value {value} is too large", "数值 {value} 太大")
	notUnicode = failure("not_unicode",
		"a string in the array is not valid Unicode",
		"数组中有字符串不是有效的 Unicode")
	notText       = failure("not_text", "a string in the array is not UTF-8", "数组中有字符串不是 UTF-8")
	damagedPickle = failure("damaged_pickle",
		"the pickled array is damaged",
		"以 pickle 保存的数组已损坏")
	largePickle = failure("large_pickle",
		"the pickled array is past the limits of {limit} MiB and {values} values",
		"以 pickle 保存的数组超过了 {limit} MiB、{values} 个值的上限")

	dimensions = failure("dimensions",
		"the array has {count#dimension}; only 1 or 2 can be read",
		"数组有 {count#} 个维度，只能读取一维或二维的数组")
	otherType = failure("other_type",
		"arrays of type {type:q} cannot be read: save numbers, booleans or strings",
		"无法读取类型为 {type:q} 的数组：请保存数字、布尔值或字符串")
	mixedObjects = failure("mixed_objects", "the array mixes several types of object", "数组中混有多种类型的对象")
	oddList      = failure("odd_list",
		"the lists in the array must hold integers, or equally many numbers",
		"数组中的列表必须由整数组成，或都含有同样多的数字")
	forbidden = failure("forbidden",
		"the pickle holds {what}, and only arrays, lists, numbers and strings are read",
		"pickle 中含有{what}，而只能读取数组、列表、数字和字符串")
	ofModule    = failure("of_module", "an object of module {module}", "模块 {module} 的对象")
	ofOtherType = failure("of_other_type", "another type of object", "其他类型的对象")
)

var inArray = failure("in_array", "array {name}: {cause}", "数组 {name}：{cause}")

// In places a fault in an array of an archive.
func In(name string, cause error) error { return inArray.Err(name, cause) }

// OtherType returns the part of err that says that an array is sound, but of a
// shape or type that is not read. It is nil for other faults.
func OtherType(err error) error {
	for _, kind := range []*notice.Kind{dimensions, otherType, mixedObjects, oddList, forbidden} {
		if !kind.In(err) {
			continue
		}
		if placed, ok := err.(interface{ Unwrap() []error }); ok && inArray.In(err) { //nolint:errorlint // only the outermost
			return placed.Unwrap()[0]
		}
		return err
	}
	return nil
}
