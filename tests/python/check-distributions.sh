#!/usr/bin/env bash
# usage: check-distributions.sh TORCH_PYTHON
# Installs the package in new environments, from git, from an sdist and from the repaired wheel. Each must pass the
# package's tests, which build a C++ example, and train a model through torch_npu.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
torch_python=$(realpath --no-symlinks "$(command -v "$1")")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
for source in "$root"/dist/*manylinux*.whl "$root"/dist/*.tar.gz "git+file://$root"; do
  echo "== $source. All but the wheel compile, which takes some minutes."
  python3 -m venv --clear environment
  environment/bin/pip install --quiet --disable-pip-version-check "$source" hypothesis ml_dtypes pytest
  environment/bin/python -m pytest -q -p no:cacheprovider "$root/tests/python"
  XDG_CACHE_HOME=$work/cache environment/bin/foothill run -- "$torch_python" "$root/examples/train.py" | grep -F '[[ 3., -2.]]'
done
