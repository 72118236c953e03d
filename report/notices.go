package report

import "github.com/assay/assay/notice"

func warning(code, english, chinese string) *notice.Kind {
	return notice.Define(notice.Warning, code, english, chinese)
}

func note(code, english, chinese string) *notice.Kind {
	return notice.Define(notice.Note, code, english, chinese)
}

func failure(code, english, chinese string) *notice.Kind {
	return notice.Define(notice.Failure, code, english, chinese)
}

// Parts of other notices.
var (
	eachOf = note("each_of_classes", "each of {count#class} ({classes} and {more} more)", "{count#} 个类别（{classes}，另有 {more} 个）")

	countsAsZero = note("counts_as_zero", "It counts as 0", "按 0 计")
	countsAsOne  = note("counts_as_one", "It counts as 1", "按 1 计")
	leftOut      = note("left_out_of_averages", "It is left out of the averages", "不计入平均值")

	precisionName = note("name_precision", "precision", "查准率")
	recallName    = note("name_recall", "recall", "查全率")
	f1Name        = note("name_f1", "F1", "F1")
)

// Input that New and NewClassification refuse.
var (
	namesForClasses = failure("report_names_count",
		"there are {names} names for {classes} classes", "有 {names} 个名称，却有 {classes} 个类别")
	outcomesForClasses = failure("report_outcomes_count",
		"there are {outcomes} sets of counts for {classes} classes", "有 {outcomes} 组计数，却有 {classes} 个类别")
	tooManyDigits = failure("report_digits",
		"there cannot be {digits} digits: the most is {most}", "不能有 {digits} 位小数：最多 {most} 位")
	nameless = failure("report_nameless",
		"there is no name for {classes}: the names are those of {named}", "{classes} 没有名称：有名称的是 {named}")
	listedTwice = failure("report_listed_twice",
		"a class is listed twice in {classes}", "{classes} 中有类别重复")
	noneListedOccurs = failure("report_none_listed_occurs",
		"none of the listed classes ({listed}) occurs. The rows have {classes}", "所列类别（{listed}）均未出现。各行的类别是 {classes}")
	noScoresFor = failure("report_no_scores_for",
		"there are no scores for {class}", "没有 {class} 的得分")
	needsPositive = failure("report_needs_positive",
		"one column of scores needs a positive class", "只有一列得分时需要指定正类")
	absentPositive = failure("report_absent_positive",
		"the positive class {positive} is not one of the classes: {classes}", "正类 {positive} 不在这些类别之中：{classes}")
	mixedEvidence = failure("report_mixed_evidence",
		"a report takes one accumulator of predictions and one of scores at most, and both or neither are multi-label",
		"一份报告最多使用一个预测累加器和一个得分累加器，且二者须同为或同不为多标签")
	otherRows = failure("report_other_rows",
		"the predictions are of {predicted} rows and the scores of {scored}: they must be of the same rows",
		"预测有 {predicted} 行，得分有 {scored} 行：二者必须来自相同的行")
	otherTruths = failure("report_other_truths",
		"{class} is the truth of {predicted} rows with predictions and of {scored} with scores: they must be the same rows",
		"真实类别为 {class} 的行，有预测的是 {predicted} 行，有得分的是 {scored} 行：二者必须是相同的行")
	otherSample = failure("report_other_sample",
		"the sample has {sampled#row} and the accumulators {rows#}: they must be the same rows",
		"样本有 {sampled#} 行，累加器有 {rows#} 行：二者必须是相同的行")
	sampleLacks = failure("report_sample_lacks",
		"the sample lacks the predictions or the scores that the accumulators have", "样本缺少累加器中已有的预测或得分")
	badLevel = failure("report_level",
		"the level of confidence is {level}, and must be between 0 and 1, such as 0.95", "置信水平是 {level}，应在 0 与 1 之间，例如 0.95")
)

// Values that are undefined, or are not what they seem.
var (
	notListed = warning("class_not_listed",
		"{class} is not listed, so its rows count only as errors of the listed classes", "{class} 未被列出，其各行只计为所列类别的错误")
	precisionUndefined = warning("precision_undefined",
		"precision of {class} is undefined: no row is predicted as it. {policy}", "{class} 的查准率无定义：没有行被预测为该类。{policy}")
	recallUndefined = warning("recall_undefined",
		"recall of {class} is undefined: no row has it as its truth. {policy}", "{class} 的查全率无定义：没有行的真实类别是它。{policy}")
	f1Undefined = warning("f1_undefined",
		"F1 of {class} is undefined: no row has it as its truth or prediction. {policy}",
		"{class} 的 F1 无定义：没有行的真实类别或预测是它。{policy}")
	specificityUndefined = warning("specificity_undefined",
		"specificity of {class} is undefined: every row has it as its truth", "{class} 的特异度无定义：每一行的真实类别都是它")
	onlyScores = warning("class_only_scored",
		"{class} has a score column but is no row's truth or prediction, so its precision, recall and F1 are undefined and in no average",
		"{class} 有得分列，但不是任何一行的真实类别或预测，因此其查准率、查全率和 F1 无定义，也不计入平均值")
	samplesUndefined = warning("samples_undefined",
		"in the samples average, {rate} is undefined for {rows:.10g} of the rows, for want of labels. {policy}",
		"在按样本平均中，有 {rows:.10g} 行因没有标签而{rate}无定义。{policy}")
	mccUndefined = warning("mcc_undefined",
		"MCC is undefined: all truths or all predictions are one class", "MCC 无定义：真实类别或预测全部属于同一类")
	kappaUndefined = warning("kappa_undefined",
		"Cohen's kappa is undefined: only one class occurs", "Cohen's kappa 无定义：只出现了一个类别")
	nothingAnswered = warning("nothing_answered",
		"selective accuracy is undefined: no row was answered", "作答准确率无定义：没有任何一行得到回答")
	noneOutOfScope = warning("none_out_of_scope",
		"no row has {class} as its truth, so there is nothing out of scope to catch", "没有行的真实类别是 {class}，因此没有可拦截的范围外的行")

	aucWithoutRows = warning("auc_without_rows",
		"AUC and average precision of {class} are undefined: no row has it as its truth",
		"{class} 的 AUC 和平均查准率无定义：没有行的真实类别是它")
	aucWithoutOthers = warning("auc_without_others",
		"AUC of {class} is undefined: every row has it as its truth", "{class} 的 AUC 无定义：每一行的真实类别都是它")
	aucWithoutColumn = warning("auc_without_column",
		"AUC and average precision of {class} are undefined: it has no score column", "{class} 的 AUC 和平均查准率无定义：它没有得分列")
	aucCoversSome = warning("auc_covers_some",
		"the mean AUC covers {covered} of {classes#class}", "平均 AUC 只涵盖 {classes#} 个类别中的 {covered} 个")
	oneVsOneUndefined = warning("one_vs_one_undefined",
		"one-against-one AUC is undefined: no two classes with a score column both occur",
		"一对一 AUC 无定义：有得分列的类别中，出现的不足两个")
	aucUndefinedInSlice = warning("slice_auc_undefined",
		"AUC is undefined in the slice {slice}: it has only one class", "切片 {slice} 的 AUC 无定义：它只有一个类别")
	aucUndefinedInSlices = warning("slices_auc_undefined",
		"AUC is undefined in {count#slice}, such as {slices}: each has only one class",
		"{count#} 个切片（如 {slices}）的 AUC 无定义：它们各自只有一个类别")
	binned = warning("scores_binned",
		"the scores are binned, so curves, average precision and calibration are approximate. The exact AUC is from {low:.6f} to {high:.6f}",
		"得分已分箱，因此曲线、平均查准率和校准都是近似值。精确的 AUC 在 {low:.6f} 与 {high:.6f} 之间")
	notProbabilities = warning("no_losses",
		"there is no log loss, Brier score or calibration error: the scores run from {low:.6g} to {high:.6g}, so they are not probabilities",
		"没有对数损失、Brier 分数和校准误差：得分从 {low:.6g} 到 {high:.6g}，不是概率")
	clipped = warning("probabilities_clipped",
		"the probabilities run from {low} to {high}, and were clipped to [0, 1] for log loss, the Brier score and calibration",
		"概率从 {low} 到 {high}，计算对数损失、Brier 分数和校准时已截断到 [0, 1]")

	aucReversed = warning("report_auc_reversed",
		"AUC is far below 0.5, so a high score may speak against {class}. Check the positive class",
		"AUC 远低于 0.5，高分可能表示“不是 {class}”。请检查正类")
	classesPermuted = warning("report_classes_permuted",
		"most rows of each class get one prediction, but often that of another class. "+
			"Check the order of the classes: for the arrays of encode, give their .npz file as the truth",
		"每个类别的多数行都得到同一个预测，但常常是另一个类别。请检查类别的顺序：对于 encode 生成的数组，请以其 .npz 文件作为真实标签")
)

// Intervals.
var (
	fractionsNeedRows = warning("intervals_need_rows",
		"there are no intervals: for weights that are not whole numbers they need the rows one by one, which saved states do not hold",
		"没有置信区间：权重不是整数时需要逐行的数据，而保存的状态中没有")
	averagesNeedRows = note("average_intervals_need_rows",
		"averages over labels have no interval: that needs the rows one by one, which saved states do not hold",
		"按标签的平均值没有置信区间：这需要逐行的数据，而保存的状态中没有")
	weightsAsRepeats = warning("weights_as_repeats",
		"the intervals take each weight as a number of independent rows", "置信区间把每个权重视为相应数量的独立行")
	weightsAsImportance = note("weights_as_importance",
		"the weights are not whole numbers, so the intervals take each row as one draw, whatever its weight",
		"权重不是整数，因此无论权重大小，置信区间都把每一行视为一次抽样")
	fewGroups = warning("few_groups",
		"the intervals rest on only {groups#group}, and are rough with fewer than {enough}",
		"置信区间只基于 {groups#} 个组，少于 {enough} 个组时较为粗略")
	slicesWithoutIntervals = note("slices_without_intervals",
		"the slices have no intervals, since their rows are not independent", "各切片没有置信区间，因为其中的行并不独立")
	aucWithoutDraws = warning("auc_without_draws",
		"AUC and average precision of {class} have no interval: that needs rows of the class in two draws, and others in two",
		"{class} 的 AUC 和平均查准率没有置信区间：这需要该类别的行和其他行各自至少出现在两次抽样中")
	aucWithoutInterval = warning("auc_without_interval",
		"AUC of {class} has no interval: that needs two rows of the class, and two others",
		"{class} 的 AUC 没有置信区间：这需要该类别至少两行，其他类别也至少两行")
)

// Comparisons.
var (
	aboutPair  = failure("compare_pair", "{a} and {b}: {cause}", "{a} 与 {b}：{cause}")
	aboutModel = failure("compare_model", "{model}: {cause}", "{model}：{cause}")

	needsTwoReports = failure("compare_needs_reports",
		"a comparison needs two models or more, each with its report", "比较至少需要两个模型，且每个都有报告")
	needsTwoSystems = notice.Define(notice.Misuse, "compare_needs_two_systems",
		"all the models are runs of one system, and a comparison needs two", "所有模型都属于同一个系统，而比较需要两个系统")
	otherRowCount = failure("compare_row_count",
		"{a} has {rows#row} and {b} has {others#row}: models are compared on the same rows",
		"{a} 有 {rows#} 行，{b} 有 {others#} 行：模型必须在相同的行上比较")
	scoresPerRow = failure("compare_scores_per_row",
		"each row of {model} needs {count} scores", "{model} 的每一行都需要 {count} 个得分")
	nothingToCompare = failure("compare_nothing",
		"they have nothing to compare: both need predictions, or scores for the same class",
		"没有可比较的内容：二者都需要有预测，或有同一类别的得分")
	otherScoreClasses = failure("compare_score_classes",
		"their scores speak for different classes ({a} and {b})", "二者的得分属于不同的类别（{a} 与 {b}）")
	lacksMetric = failure("compare_lacks_metric",
		"{model} has no {metric}, so that cannot decide. Choose another with {--metric}",
		"{model} 没有 {metric}，无法以它为准。请用 {--metric} 另选一个")

	aucsNotCompared = warning("compare_no_auc",
		"{a} and {b}: their AUCs cannot be compared: {cause}", "{a} 与 {b}：无法比较 AUC：{cause}")
	sharedColumns = warning("compare_shared_columns",
		"{a} and {b}: their AUCs are compared over the classes that both have scores for: {classes}",
		"{a} 与 {b}：AUC 只在二者都有得分的类别上比较：{classes}")
	oneRun = warning("compare_one_run",
		"{system} has one run, so its intervals leave out how much its runs differ",
		"{system} 只有一次运行，其置信区间不包含各次运行之间的差异")
)
