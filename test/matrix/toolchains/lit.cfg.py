"""lit's configuration of the toolchain matrix. CONTRIBUTING.md lists the parameters."""

import os
import site
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    config: Any = None
    lit_config: Any = None

here = Path(__file__).resolve().parent
root = here.parents[2]
site.addsitedir(str(here))
site.addsitedir(str(root / "test" / "support" / "harness"))

from cells import COVERS, covering  # noqa: E402
from matrix_format import MatrixFormat  # noqa: E402
from toolchain import Toolchain, choice, find_tool  # noqa: E402

params: dict[str, str] = lit_config.params
try:
    toolchain = Toolchain.from_params(params, root)
    clang = find_tool(params, "clang", "clang++-22")
    cells = list(covering(COVERS[choice(params, "cover", *COVERS)]))
except ValueError as error:
    lit_config.fatal(str(error))

config.name = "matrix"
config.test_source_root = str(here)
config.test_exec_root = params.get("build", str(root / "build" / "matrix"))
config.test_format = MatrixFormat(toolchain, Path(params.get("toolkits", root / "build" / "tools")), clang, cells)
config.environment = dict(os.environ)
