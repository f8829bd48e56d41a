#!/usr/bin/env bash
# usage: run.sh BUILD PYTHON [pytest arguments]. Lays a build out as a wheel would, and tests it there.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
"$root/scripts/lay-out-package" "$1"
PYTHONPATH=$1/site exec "$2" -m pytest -q -p no:cacheprovider "$root/tests/python" "${@:3}"
