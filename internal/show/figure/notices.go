package figure

import "github.com/assay/assay/notice"

var (
	someCurves = notice.Define(notice.Note, "figure_some_curves",
		"of {curves} curves, the {drawn} with the lowest AUC are drawn ({--labels} chooses classes)",
		"共 {curves} 条曲线，图中是 AUC 最低的 {drawn} 条（可用 {--labels} 选择类别）")
	someClasses = notice.Define(notice.Note, "figure_some_classes",
		"of {classes} classes, the {drawn} most confused are drawn ({--labels} chooses classes)",
		"共 {classes} 个类别，图中是最易混淆的 {drawn} 个（可用 {--labels} 选择类别）")
	missingGlyphs = notice.Define(notice.Warning, "figure_missing_glyphs",
		"no font here has glyphs for {characters}, so they are drawn as their code points. "+
			"Give {--font} a font that has them, such as Noto Sans CJK, or write an .svg",
		"本机字体缺少 {characters} 的字形，图中以码位代替。请用 {--font} 指定含有这些字的字体（如 Noto Sans CJK），或改为输出 .svg")

	badZoom = notice.Define(notice.Misuse, "figure_bad_zoom",
		"{--zoom} is the share of each axis to draw, from {least} to 1, such as 0.1",
		"{--zoom} 是每条坐标轴要画出的比例，取值从 {least} 到 1，例如 0.1")
	noCorner = notice.Define(notice.Misuse, "figure_no_corner",
		"{--zoom} is for roc and pr, not for {kind}",
		"{--zoom} 只适用于 roc 和 pr，不适用于 {kind}")
	largeFont = notice.Define(notice.Failure, "figure_large_font",
		"{path}: a font is a file of at most {limit} MiB",
		"{path}：字体必须是不超过 {limit} MiB 的文件")
	notAFont = notice.Define(notice.Failure, "figure_not_a_font",
		"{path}: this is not a .ttf, .otf or .ttc font that can be read ({cause}). Noto Sans CJK can",
		"{path}：这不是可读取的 .ttf、.otf 或 .ttc 字体（{cause}）。可以改用 Noto Sans CJK")
	hugeScores = notice.Define(notice.Failure, "figure_huge_scores",
		"scores from {low} to {high} are too large for an axis",
		"得分的范围是 {low} 到 {high}，数值太大，无法画在坐标轴上")
	noThreshold = notice.Define(notice.Failure, "figure_no_threshold",
		"no threshold for {class} meets that condition",
		"{class} 没有满足该条件的阈值")
)
