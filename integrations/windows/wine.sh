# shellcheck shell=bash
# Builds for Windows, and sets up a Wine of its own in $scratch, where it leaves the caller.
# The arguments are Cargo's.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
source integrations/install.sh

install_from_debian wine wine wine64
integrations/windows/build "$@"

built="$(realpath "${CARGO_TARGET_DIR:-target}/x86_64-pc-windows-gnu/release")"
scratch="$(mktemp -d)"
declare -r root="$PWD" built scratch
export WINEPREFIX="$scratch/wine" WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
export WINEPATH="Z:$built"
unset DISPLAY WAYLAND_DISPLAY
trap 'set +e; wineserver --kill; kill $(jobs -p) 2>/dev/null; wait; rm -rf "$scratch"' EXIT
# Some checks, and a program that Wine cannot start, fail without a word.
trap 'echo "$BASH_SOURCE:$LINENO: status $? from: $BASH_COMMAND" >&2' ERR

compile() {
    x86_64-w64-mingw32-gcc -std=c99 -Wall -Wextra -Werror "-I$root/core/capi/include" "$@"
}

cd "$scratch"
mkdir "$WINEPREFIX"
# Otherwise each call would start Wine's services anew.
wineserver --persistent
wine wineboot --init >/dev/null 2>&1
declare -r random="$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll"
[[ -f "$random" ]] || compile -shared "$root/integrations/windows/random.c" -o "$random" -ladvapi32
