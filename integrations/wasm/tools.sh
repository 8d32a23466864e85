# shellcheck shell=bash
# Installs a Rust for WebAssembly and Node.js, and leaves the caller at the top of the repository.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
source integrations/install.sh

declare -r target=wasm32-unknown-unknown
has_target "$target" || install_rust
command -v node >/dev/null || install_from_conda bin/node nodejs
CARGO_TARGET_DIR="$(realpath -m "${CARGO_TARGET_DIR:-target}")"
export CARGO_TARGET_DIR

build() {
    cargo build --manifest-path integrations/wasm/Cargo.toml --locked --release --target "$target" "$@"
}
