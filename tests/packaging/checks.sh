# shellcheck shell=bash
# What these tests share. Each works in a folder of its own, which is also its home, and ends the jobs that it started.

set -euo pipefail

# shellcheck disable=SC2034 # for the scripts that source this
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
scratch=$(mktemp -d)
# The shell's own kill, since a bare system has no other.
trap 'kill $(jobs -p) 2>/dev/null || true; wait; rm -rf "$scratch"' EXIT
trap 'echo "FAIL: $0:$LINENO: $BASH_COMMAND" >&2' ERR
export HOME=$scratch
unset "${!XDG_@}" REDISCLI_AUTH
cd "$scratch"

fail() {
    printf 'FAIL: %s\n' "$@" >&2
    exit 1
}

# expect PATTERN COMMAND...    it succeeds, and a line that it prints matches
expect() {
    local output
    output=$("${@:2}") || fail "${*:2} ended with status $?" "$output"
    grep -Eq -- "$1" <<<"$output" || fail "${*:2} did not print $1" "$output"
}

# expect_no PATTERN COMMAND...    it succeeds, and no line matches
expect_no() {
    local output
    output=$("${@:2}") || fail "${*:2} ended with status $?" "$output"
    ! grep -E -- "$1" <<<"$output" || fail "${*:2} printed the above"
}

# eventually COMMAND...
eventually() {
    local end=$((SECONDS + 60))
    until "$@" &>/dev/null; do
        ((SECONDS < end)) || fail "$* never succeeded"
        sleep 0.1
    done
}
