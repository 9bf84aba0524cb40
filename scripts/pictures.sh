#!/usr/bin/env bash
# Draws the pictures of the README and the docs into docs/images.
set -euo pipefail
cd "$(dirname "$0")/.."
mkdir -p docs/images

picture() {
    scripts/gallery.sh --screenshot "docs/images/$1.png" "${@:2}"
}

picture studio --page studio --theme dark --scale 1.5
picture linear --page linear --theme light
