"""Makes training pictures and trains the reader's networks. Not installed."""

import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # every core draws its own scenes
