"""numpy's linear algebra starts a thread for each core, and those spin for longer than our small products take."""

import os

VARIABLES = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")


def limit_to_one_thread() -> None:
    """Holds for processes started from now on, and for this one if it has yet to import numpy."""
    os.environ.update(dict.fromkeys(VARIABLES, "1"))
