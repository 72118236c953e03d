package rule

import "github.com/assay/assay/notice"

func failure(code, english, chinese string) *notice.Kind {
	return notice.Define(notice.Failure, code, english, chinese)
}

// ScoredOnFittedRows is the warning for rows whose [Fingerprint] is the rule's FittedOn.
var ScoredOnFittedRows = notice.Define(notice.Warning, "rule_fitted_rows",
	"the rule was fitted on these very rows, so the result flatters it. Score it on other rows",
	"这条规则正是在这些行上拟合的，结果会偏高。请用其他行来评估")

var (
	notARule = failure("rule_not_a_rule",
		"this is not a rule. {@tune} writes one", "这不是规则文件。规则由 {@tune} 生成")
	tooLarge = failure("rule_too_large",
		"this is not a rule: it has more than {megabytes} MB", "这不是规则文件：它超过了 {megabytes} MB")
	damaged = failure("rule_damaged",
		"the rule cannot be read: {cause}", "无法读取规则：{cause}")
	otherVersion = failure("rule_version",
		"the rule has version {version}, and this assay reads version {known}", "规则的版本是 {version}，而此 assay 只能读取版本 {known}")
	notFinite = failure("rule_not_finite",
		"a rule's numbers must be finite", "规则中的数必须是有限值")
	unknownScale = failure("rule_scale",
		"the rule's scale is {scale:q}, and must be probabilities, margins or confidence",
		"规则的 scale 是 {scale:q}，应为 probabilities、margins 或 confidence")
	negativeTemperature = failure("rule_temperature",
		"the rule's temperature is {temperature}, and must be above 0", "规则的 temperature 是 {temperature}，应大于 0")
	classTwice = failure("rule_class_twice",
		"the rule lists a class twice: {classes}", "规则中有类别重复：{classes}")
	partsClash = failure("rule_parts_clash",
		"a rule cannot have both {part:q} and {other:q}", "规则不能同时有 {part:q} 和 {other:q}")
	unlistedClass = failure("rule_unlisted_class",
		"the rule speaks of {class}, which is not one of its classes: {classes}", "规则提到了 {class}，但它不在规则的类别之中：{classes}")

	needsScores = failure("rule_needs_scores",
		"a rule needs scores, and there are none. Name them with {--score}", "规则需要得分，但没有得分。请用 {--score} 指定")
	otherClasses = failure("rule_other_classes",
		"the rule is for other classes ({own}) than these scores ({classes})", "规则针对的类别（{own}）与这些得分的类别（{classes}）不同")
	needsAllScores = failure("rule_needs_all_scores",
		"the rule needs a score for each class, and there is only that of {class}", "规则需要每个类别的得分，但只有 {class} 的得分")
	otherPositive = failure("rule_other_positive",
		"the rule is for the score of {own}, and these scores speak for {class}", "规则针对的是 {own} 的得分，而这些得分属于 {class}")
	needsTwoClasses = failure("rule_needs_two_classes",
		"a threshold applies to two classes, of which one is positive, and the scores are those of {classes}",
		"阈值只适用于两个类别且其一为正类的情形，而这些得分属于 {classes}")
)
