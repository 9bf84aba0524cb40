#!/usr/bin/env bash
# Checks with clippy that the library and the examples compile for macOS, Windows and browsers. Nothing is linked.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/packages.sh
source scripts/cross.sh

TARGETS=(aarch64-apple-darwin x86_64-pc-windows-msvc wasm32-unknown-unknown)
use_toolchain "${TARGETS[@]}"
mkdir -p "$CROSS"

# A build script that compiles C needs the platform's own tools, and only a linker reads what it
# makes. So its compiler does nothing, and its archiver leaves an empty library.
archiver=$CROSS/empty-archiver
cat >"$archiver" <<'SH'
#!/bin/sh
for argument; do
    case $argument in *.a | *.lib) : >"${argument#-out:}" ;; esac
done
SH
chmod +x "$archiver"

arguments=()
for target in "${TARGETS[@]}"; do
    arguments+=(--target "$target" --config "env.\"CC_$target\"=\"true\"" --config "env.\"AR_$target\"=\"$archiver\"")
done
cargo clippy --locked --package cloisonne --lib --examples --all-features "${arguments[@]}" -- -D warnings
