#!/usr/bin/env bash
# Shows that the last release's manual still holds: its examples build and pass against today's
# library, which also reads its stylesheets and saved files whole. It needs the git history.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/packages.sh
need "${TO_DRAW[@]}"
give_mesa_a_runtime_folder

RELEASE=d33c5de
git cat-file -e "$RELEASE^{commit}" || { echo "The history lacks $RELEASE: run git fetch --unshallow" >&2; exit 1; }

scratch=$(target_dir)/release-check
rm -rf "$scratch"
mkdir -p "$scratch/src"
git archive "$RELEASE" README.md docs '*.css' | tar -x -C "$scratch"
# The end of the release's `lib.rs` lists the pages that have examples.
git show "$RELEASE:src/lib.rs" | sed -n '/^#\[cfg(doctest)\]/,$p' | sed 's/^#\[cfg(.*/#[cfg(doctest)]/' >"$scratch/src/lib.rs"

# This is the library that the tests use, so nothing is built again.
library=$(cargo test --workspace --all-features --no-run --message-format json | grep -o '[^"]*/libcloisonne-[0-9a-f]*\.rlib' | tail -1)
link=(--edition 2024 --extern "cloisonne=$library" -L "dependency=$(dirname "$library")")

rustdoc --test "$scratch/src/lib.rs" --crate-name released_manual "${link[@]}" --test-args --quiet
rustc scripts/release/saved_files.rs "${link[@]}" -o "$scratch/saved_files"
find "$scratch" -name '*.css' -exec "$scratch/saved_files" {} +
