# Sourced by the scripts that build for other platforms. `use_toolchain TARGET...` puts on PATH a Rust
# that has the library of each target and its own source, with a target folder of its own.

# Where rustup can fetch nothing, conda-forge has this version.
CONDA_RUST=1.96.0

use_toolchain() {
    CROSS=$(target_dir)/cross
    export CARGO_TARGET_DIR=$CROSS CARGO_INCREMENTAL=0
    if [ ! -d "$CROSS/toolchain" ] && rustup target add "$@" 2>/dev/null && rustup component add rust-src 2>/dev/null; then
        return
    fi
    if [ ! -x "$CROSS/toolchain/bin/cargo" ]; then
        command -v micromamba >/dev/null || { echo "Neither rustup nor micromamba can add $*" >&2; exit 1; }
        echo "Installing with micromamba: Rust $CONDA_RUST, in $CROSS" >&2
        local packages=(rust rust-src rust-std-{"$(uname -m)-unknown-linux-gnu",aarch64-apple-darwin,x86_64-pc-windows-msvc,wasm32-unknown-unknown})
        micromamba create -y -q -p "$CROSS/toolchain" -c conda-forge --no-deps "${packages[@]/%/=$CONDA_RUST}" >&2
    fi
    export PATH=$CROSS/toolchain/bin:$PATH
}
