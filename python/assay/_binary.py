"""Where the assay program is."""

import os
import shutil
import sysconfig
from pathlib import Path

from ._errors import WorkerError


def find_binary() -> str:
    """The program in ASSAY_BINARY, or the one installed with this package, or else the one on PATH."""
    if chosen := os.environ.get("ASSAY_BINARY"):
        return os.path.abspath(chosen)
    name = "assay.exe" if os.name == "nt" else "assay"
    # Whether for an environment, a user, --prefix or --target, pip puts programs near the packages.
    near = [parent / scripts for parent in Path(__file__).absolute().parents[1:5] for scripts in ("bin", "Scripts")]
    for folder in [*near, Path(sysconfig.get_path("scripts"))]:
        if (folder / name).is_file():
            return str(folder / name)
    if found := shutil.which(name):
        return os.path.abspath(found)
    raise WorkerError("the assay program is missing. Install the package with pip, or name the program in ASSAY_BINARY")
