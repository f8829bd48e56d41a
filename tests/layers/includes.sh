#!/usr/bin/env bash
# Usage, in src: includes.sh LAYER ALLOWED...
# Fails if the folder LAYER includes a header of ours from outside the allowed folders. The linker sees no inline code.
set -euo pipefail
includes=$(grep -rnE '^ *# *include "' "$1")
shift
allowed=$(IFS='|' && echo "$*")
! grep -vE "include \"($allowed|acl|aclnn|aclnnop|hccl)/" <<<"$includes"
