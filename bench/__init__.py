"""Times Foothill beside its peers and beside the floor. docs/performance.md gives the method."""

import os

# Idle OpenMP threads spin this many milliseconds, and each round must wait for them to stop.
os.environ.setdefault("KMP_BLOCKTIME", "3")
