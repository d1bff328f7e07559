"""Speed, memory and accuracy measurements. Run one with `python -m benchmarks.NAME`."""

import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the table runs; it must come before NumPy's import
