package hub

import "github.com/assay/assay/notice"

var (
	kept = notice.Define(notice.Note, "hub_downloaded",
		"downloaded {files} of {name} into {cache}", "已将 {name} 的 {files} 下载到 {cache}")
	notKept = notice.Define(notice.Warning, "hub_not_kept",
		"{name} was downloaded, but cannot be kept (HF_HUB_CACHE chooses the place): {cause}",
		"{name} 已下载，但无法保存（可用 HF_HUB_CACHE 指定位置）：{cause}")
	noCache = notice.Define(notice.Failure, "hub_no_cache",
		"there is no folder for Hugging Face's cache ({cause}): set HF_HOME", "找不到 Hugging Face 的缓存文件夹（{cause}）：请设置 HF_HOME")
	unreachable = notice.Define(notice.Failure, "hub_unreachable",
		"{name} is no file or folder, and cannot be downloaded: {cause}. HF_ENDPOINT chooses a mirror",
		"{name} 不是文件或文件夹，也无法下载：{cause}。可用 HF_ENDPOINT 指定镜像")
	refused = notice.Define(notice.Failure, "hub_refused",
		"{name} is no file or folder, and the hub has no such model or keeps it private (status {status}). For a private one, set HF_TOKEN",
		"{name} 不是文件或文件夹，hub 上没有这个模型，或者它是私有的（状态码 {status}）。私有模型请设置 HF_TOKEN")
	gated = notice.Define(notice.Failure, "hub_gated",
		"{name} is gated: accept its terms on the hub, and set HF_TOKEN", "{name} 需要授权：请在 hub 上接受其条款，并设置 HF_TOKEN")
	changed = notice.Define(notice.Failure, "hub_changed",
		"{name} changed on the hub during the download. Try again", "{name} 在下载期间发生了更新。请重试")
	brokenOff = notice.Define(notice.Failure, "hub_broken_off",
		"the download of {file} broke off after {size#byte}: {cause}", "{file} 下载到 {size#} 字节时中断：{cause}")
	tooLarge = notice.Define(notice.Failure, "hub_too_large",
		"{file} is over the limit of {limit} MiB", "{file} 超过了 {limit} MiB 的上限")
	answered    = notice.Define(notice.Failure, "hub_answered", "the server answered {status} {text}", "服务器返回 {status} {text}")
	silent      = notice.Define(notice.Failure, "hub_silent", "the server has sent nothing for {seconds} s", "服务器已有 {seconds} 秒没有响应")
	redirects   = notice.Define(notice.Failure, "hub_redirects", "the server redirects without end", "服务器不断重定向")
	badEndpoint = notice.Define(notice.Failure, "hub_bad_endpoint",
		"the endpoint is no address, such as https://huggingface.co", "端点不是有效的地址，应形如 https://huggingface.co")
)
