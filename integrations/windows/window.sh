# shellcheck shell=bash
# The last part of `test`: plays, renames, saves and exports a sample in the editor's real window.
: "${root:?}" "${built:?}"

x86_64-w64-mingw32-objdump -p "$built/greenroom-editor.exe" | grep '^Subsystem.*Windows GUI' >/dev/null
install_from_debian xdotool xvfb xdotool libgl1 libgl1-mesa-dri

await() {
    for _ in {1..300}; do
        if "$@" 2>/dev/null; then
            return
        fi
        sleep 0.2
    done
    echo "gave up waiting for: $*" >&2
    return 1
}

# Without a screen to read, a pause is all that tells that a key has been taken.
press() {
    local key
    for key in "$@"; do xdotool key "$key" sleep 2; done
}

# Xvfb would reset whenever its last client leaves, and drop one that is just connecting.
Xvfb -displayfd 3 -noreset -nolisten tcp -screen 0 1600x940x24 3>display 2>/dev/null &
await test -s display
# Wine's desktop was started without a display.
wineserver --kill
DISPLAY=":$(<display)"
export DISPLAY

cp -R "$root/samples/heist" heist
wine greenroom-editor.exe heist &
window="$(await xdotool search --onlyvisible --name '^Heist')"
xdotool windowfocus "$window" sleep 3
press F5 F5 F2
xdotool type --delay 100 watchman
press Return ctrl+s
await test -f heist/behaviors/watchman.behavior
press ctrl+e Return
await test -f heist/export/greenroom.ron
test ! -e heist/behaviors/guard.behavior
cmp heist/{,export/}behaviors/watchman.behavior
greenroom check heist/export >/dev/null
echo "The editor opens without a console, saves and exports."
