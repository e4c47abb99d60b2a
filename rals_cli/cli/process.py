"""Settings of the whole process, which a command may change and a library may not."""

import gc
import os
import sys
from collections.abc import Sequence
from types import ModuleType


class _HideTorchFromThinc:
    """spaCy's thinc imports torch if it can, which takes seconds. Others may still import it."""

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> None:
        compat = sys.modules.get("thinc.compat")
        if name == "torch" and compat is not None and not hasattr(compat, "has_torch"):
            raise ModuleNotFoundError("rals runs spaCy without torch", name=name)


def prepare_process() -> None:
    """Call before numpy or spaCy is imported, in the command and in each of its workers."""
    sys.meta_path.insert(0, _HideTorchFromThinc())
    # The matrices are small: threads cost more than they give, and would fight with --jobs.
    for variable in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "BLIS_NUM_THREADS", "MKL_NUM_THREADS"):
        os.environ.setdefault(variable, "1")
    # A batch makes many short-lived objects and few cycles.
    gc.set_threshold(50_000, 20, 20)
