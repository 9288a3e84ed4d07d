#!/bin/sh
# The `awning` command of a checkout. It gets Node 24 and the rest first, then runs in the caller's folder.
set -eu
root=$(dirname "$(dirname "$(realpath "$0")")")
command=${1:-}
# shellcheck disable=SC2016 # the inner shell expands these
set -- sh -c 'cd "$0" && exec node "$@"' "$PWD" "$root/deploy/local/src/main.ts" "$@"
if [ "$command" = start ]; then set -- sh "$root/plugin/scripts/with-plugin.sh" "$@"; fi
exec sh "$root/scripts/with-tools.sh" "$@"
