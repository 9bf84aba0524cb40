#!/usr/bin/env bash
# Checks with clippy that the library and the examples compile for macOS and Windows. Nothing is linked.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/packages.sh
source scripts/cross.sh

TARGETS=(aarch64-apple-darwin x86_64-pc-windows-msvc)
use_toolchain "${TARGETS[@]}"
for target in "${TARGETS[@]}"; do
    # The build scripts that compile C need the platform's own tools, and only a linker reads what they make.
    cargo clippy --locked --lib --examples --all-features --target "$target" \
        --config "env.\"CC_$target\"=\"true\"" --config "env.\"AR_$target\"=\"true\"" \
        --config 'profile.dev.package."*".opt-level=0' -- -D warnings
done
