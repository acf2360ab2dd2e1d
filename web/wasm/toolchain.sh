# Sourced by what builds for WebAssembly. A toolchain that lacks the target is replaced by conda-forge's.
wasm=wasm32-unknown-unknown
CARGO_TARGET_DIR=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)/target/wasm
export CARGO_TARGET_DIR

if [[ ! -d $(rustc --print target-libdir --target $wasm) ]]; then
    toolchain=${WASM_RUST:-$CARGO_TARGET_DIR/rust}
    if [[ ! -d $toolchain ]]; then
        if ! command -v micromamba >/dev/null; then
            echo "error: this needs \`rustup target add $wasm\`, or micromamba" >&2
            exit 1
        fi
        micromamba create -y -q -p "$toolchain" -c conda-forge rust=1.96.0 "rust-std-$wasm=1.96.0"
    fi
    export PATH=$toolchain/bin:$PATH
fi
