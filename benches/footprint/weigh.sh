#!/usr/bin/env bash
# Builds the counter from nothing in each toolkit, and prints its size, crates and build time.
#
#   weigh.sh [cloisonne] [iced] [eframe]     with no arguments, all three
set -euo pipefail
cd "$(dirname "$0")"

[ $# -gt 0 ] || set -- cloisonne iced eframe
cargo fetch --quiet
for toolkit in "$@"; do
    target=$(mktemp -d)
    start=$SECONDS
    cargo build --quiet --release --target-dir "$target" --features "$toolkit" --bin "$toolkit"
    seconds=$((SECONDS - start))
    crates=$(cargo tree --features "$toolkit" --edges normal,build --prefix none | cut -d' ' -f1,2 | sort -u | wc -l)
    echo "$toolkit: $(wc -c <"$target/release/$toolkit") bytes, $((crates - 1)) crates, $seconds s"
    rm -rf "$target"
done
