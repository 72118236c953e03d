package gate

import "github.com/assay/assay/notice"

func note(code, english, chinese string) *notice.Kind {
	return notice.Define(notice.Note, code, english, chinese)
}

func misuse(code, english, chinese string) *notice.Kind {
	return notice.Define(notice.Misuse, code, english, chinese)
}

var (
	met    = notice.Define(notice.Verdict, "gate_met", "met {condition}: {found}", "已满足 {condition}：{found}")
	missed = notice.Define(notice.Verdict, "gate_missed", "missed {condition}: {found}", "未满足 {condition}：{found}")

	itIs           = note("gate_it_is", "it is {value}", "实际为 {value}")
	pathIs         = note("gate_path_is", "{path} is {value}", "{path} 为 {value}")
	definedValue   = note("gate_value", "{number}", "{number}")
	undefinedValue = note("gate_undefined", "undefined", "无定义")
	allHold        = note("gate_all_hold", "all {count#} do, from {low} to {high}", "全部 {count#} 项都满足，从 {low} 到 {high}")
	someFail       = note("gate_some_fail", "{failing#} of {count#} fail: {each}", "{count#} 项中有 {failing#} 项不满足：{each}")
	andMore        = note("gate_and_more", "and {count#} more", "另有 {count#} 项")
	noneToCheck    = note("gate_none", "there is none to check", "没有可检查的项")
	despiteSkipped = note("gate_skipped",
		"{found}, with {skipped#bad row} skipped ({--require 'skipped==0'} forbids that)",
		"{found}，但跳过了 {skipped#} 个坏行（可用 {--require 'skipped==0'} 禁止）")

	badCondition = misuse("gate_syntax",
		"write a path, one of >= > <= < == != and a number, in quotes for the shell: 'macro.f1>=0.9'",
		"请写出路径、>= > <= < == != 之一和一个数，并在 shell 中加引号：'macro.f1>=0.9'")
	badBound   = misuse("gate_bound", "{bound:q} is not a number", "{bound:q} 不是数")
	notANumber = misuse("gate_not_a_number",
		"{--require $condition}: {path} is not a number{members}", "{--require $condition}：{path} 不是数{members}")
	noMember = misuse("gate_no_member",
		"{--require $condition}: {place} has no {path:q}{members}", "{--require $condition}：{place} 中没有 {path:q}{members}")
	noSingleRate = misuse("gate_no_single_rate",
		"{--require $condition}: there is no single {rate} here. Choose macro.{rate}, micro.{rate}, weighted.{rate} or classes.CLASS.{rate}",
		"{--require $condition}：这里没有单一的 {rate}。请选择 macro.{rate}、micro.{rate}、weighted.{rate} 或 classes.CLASS.{rate}")
	theResult = note("gate_the_result", "the result", "结果")
	itHas     = note("gate_it_has", ". It has {members}", "。它有 {members}")
)
