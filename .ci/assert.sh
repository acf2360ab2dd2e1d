# Sourced by the steps that run the binary: the release build, or the one that PUZC names.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

puzc=${PUZC:-$PWD/target/release/puzc}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

fail() {
    echo "error: $*" >&2
    exit 1
}

# assert_equal WHAT FOUND WANTED
assert_equal() {
    [[ -n $3 && $2 == "$3" ]] || fail "$1: found '$2', not '$3'"
    echo "ok: $1"
}

# exits CODE COMMAND...
exits() {
    local wanted=$1 code=0
    shift
    "$@" || code=$?
    ((code == wanted)) || fail "'$*' exited with $code, not $wanted"
}
