#!/usr/bin/env python3
"""The foothill command of an install tree."""

import sys
from pathlib import Path

if __name__ == "__main__":
    sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "share/foothill"))
    from foothill_tools.cli import main

    main()
