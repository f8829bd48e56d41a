"""The install tree. A wheel cannot hold links, so those of the tree that it carries are made in the user's cache."""

from __future__ import annotations

import hashlib
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
PACKAGED = HERE.parent / "foothill/sdk"
# If they are not beside the package, these tools lie in share/foothill of a tree.
ROOT = PACKAGED if PACKAGED.exists() else HERE.parents[2]
LIBRARY = ROOT / "lib64/libfoothill.so"
# The loader finds a wheel's other libraries from the link's folder, so the cache has the layout of site-packages.
TREE = Path("foothill/sdk")
DEPENDENCIES = "foothill.libs"


def links() -> dict[str, str]:
    lines = (ROOT / "share/foothill/links.txt").read_text().splitlines()
    return dict(map(str.split, lines))


def link_or_copy(source: str, target: str) -> None:
    (os.symlink if ".so" in Path(source).name else shutil.copy2)(source, target)


def build(root: Path) -> None:
    tree = root / TREE
    shutil.copytree(PACKAGED, tree, copy_function=link_or_copy)
    for link, target in links().items():
        (tree / link).parent.mkdir(parents=True, exist_ok=True)
        (tree / link).symlink_to(target)
    (root / DEPENDENCIES).symlink_to(PACKAGED.parents[1] / DEPENDENCIES)


def prefix() -> Path:
    """The root of the tree, which is made on first use."""
    if ROOT != PACKAGED:
        return ROOT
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


def with_variables(command: list[str]) -> list[str]:
    """The script is the one place that knows the tree's variables. The command's words reach it only as arguments."""
    return ["bash", "-c", 'source "$1/set_env.sh" && shift && exec -- "$@"', "foothill", str(prefix()), *command]


def variables() -> dict[str, str]:
    """Those that the script sets."""
    entries = os.fsdecode(subprocess.check_output(with_variables(["env", "-0"]))).split("\0")[:-1]
    found = dict(entry.split("=", 1) for entry in entries)
    return {name: value for name, value in found.items() if name not in ("_", "PWD", "SHLVL")}
