#!/usr/bin/env bash
# Installs the package in new environments, from git, from an sdist and from the repaired wheel, and tests each.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
for source in "$root"/dist/*manylinux*.whl "$root"/dist/*.tar.gz "git+file://$root"; do
  echo "== $source. All but the wheel compile, which takes some minutes."
  python3 -m venv --clear environment
  environment/bin/pip install --quiet --disable-pip-version-check "$source" hypothesis ml_dtypes pytest
  environment/bin/python -m pytest -q -p no:cacheprovider "$root/tests/python"
done
