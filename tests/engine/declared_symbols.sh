#!/usr/bin/env bash
# Usage: declared_symbols.sh MODULE HEADERS. Fails if the module uses a function of oneDNN that its headers lack.
set -euo pipefail
symbols=$(nm --dynamic --undefined-only "$1" | grep -o 'dnnl_\w*')
for symbol in $symbols; do
  grep -qrw "$symbol" "$2" || { echo "$symbol is not declared in $2"; exit 1; }
done
