#!/bin/sh
# Builds the plugin, then becomes the command in its arguments.
set -eu
node "$(dirname "$0")/build.ts"
exec "$@"
