"""Puts the assay program into a wheel, among its scripts, so that pip installs it on the PATH.

It is built with Go, unless scripts/release has done so and names the folder in ASSAY_RELEASE.
"""

import os
import shutil
import subprocess
import sysconfig
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# The program is static, so it suits any Linux and any Python. Go 1.26 needs macOS 12.
PLATFORM_TAGS = {
    "linux/amd64": "manylinux_2_17_x86_64.musllinux_1_1_x86_64",
    "linux/arm64": "manylinux_2_17_aarch64.musllinux_1_1_aarch64",
    "darwin/amd64": "macosx_12_0_x86_64",
    "darwin/arm64": "macosx_12_0_arm64",
    "windows/amd64": "win_amd64",
    "windows/arm64": "win_arm64",
}


class GoBuildHook(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        system, processor = self._go("env", "GOOS", "GOARCH").split()
        name = "assay.exe" if system == "windows" else "assay"
        self._scratch = tempfile.TemporaryDirectory(prefix="assay-")
        if release := os.environ.get("ASSAY_RELEASE"):
            program = Path(release, name)
            build_data["force_include"][str(Path(release, "THIRD_PARTY_NOTICES.txt"))] = "assay/THIRD_PARTY_NOTICES.txt"
        else:
            program = Path(self._scratch.name, name)
            stamp = f"{self._go('list', '-m')}/internal/front/cli.release={self.metadata.version}"
            flags = ["-trimpath", "-buildvcs=false", "-ldflags", f"-s -w -X {stamp}"]
            self._go("build", *flags, "-o", str(program), "./cmd/assay")
        here = sysconfig.get_platform().replace("-", "_").replace(".", "_")
        build_data["tag"] = "py3-none-" + PLATFORM_TAGS.get(f"{system}/{processor}", here)
        build_data["pure_python"] = False
        build_data["shared_scripts"][str(program)] = name

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._scratch.cleanup()

    def _go(self, *arguments: str) -> str:
        go = shutil.which("go")
        if go is None:
            raise SystemExit("Building assay needs Go on the PATH (https://go.dev/dl). A released wheel does not.")
        environment = {**os.environ, "CGO_ENABLED": "0"}
        return subprocess.check_output([go, *arguments], cwd=self.root, env=environment, text=True).strip()
