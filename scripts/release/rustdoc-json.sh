#!/usr/bin/env bash
# Stands in for rustdoc, and writes JSON to $JSON_FOLDER. That format is unstable. Unlocking it for
# cargo as a whole would run build scripts again, and so rebuild most dependencies.
set -euo pipefail
arguments=()
while [ $# -gt 0 ]; do
    if [ "$1" = -o ]; then shift; else arguments+=("$1"); fi
    shift
done
RUSTC_BOOTSTRAP=1 exec rustdoc "${arguments[@]}" -o "$JSON_FOLDER" -Z unstable-options --output-format json \
    --document-private-items --document-hidden-items --cap-lints allow
