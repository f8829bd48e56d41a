"""The install tree that the package carries. A wheel cannot hold links, so they are made in the user's cache."""

from __future__ import annotations

import hashlib
import os
import shutil
import tempfile
from pathlib import Path

PACKAGED = Path(__file__).resolve().with_name("sdk")
LIBRARY = PACKAGED / "lib64/libfoothill.so"
# The loader finds a wheel's other libraries from the link's folder, so the cache has the layout of site-packages.
TREE = Path("foothill/sdk")
DEPENDENCIES = "foothill.libs"


def link_or_copy(source: str, target: str) -> None:
    (os.symlink if ".so" in Path(source).name else shutil.copy2)(source, target)


def build(root: Path) -> None:
    tree = root / TREE
    shutil.copytree(PACKAGED, tree, copy_function=link_or_copy)
    for line in (tree / "share/foothill/links.txt").read_text().splitlines():
        link, target = line.split()
        (tree / link).parent.mkdir(parents=True, exist_ok=True)
        (tree / link).symlink_to(target)
    (root / DEPENDENCIES).symlink_to(PACKAGED.parents[1] / DEPENDENCIES)


def prefix() -> Path:
    """The root of the tree, which is made on first use."""
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache").resolve() / "foothill"
    identity = os.fsencode(f"{LIBRARY} {LIBRARY.stat().st_mtime_ns} {LIBRARY.stat().st_size}")
    root = cache / hashlib.sha256(identity).hexdigest()[:16]
    if not root.exists():
        cache.mkdir(parents=True, exist_ok=True)
        # Built aside and then moved, since several processes may be here at once.
        with tempfile.TemporaryDirectory(dir=cache) as aside:
            build(Path(aside, "new"))
            try:
                Path(aside, "new").rename(root)
            except OSError:
                if not root.exists():
                    raise
    return root / TREE
