#!/bin/sh
# Sets AWNING_CHROMIUM to a browser for the tests, then becomes the command in its arguments.
set -eu

find_chromium() {
  for name in chromium chromium-browser google-chrome; do command -v "$name" && return; done
  return 1
}

if [ -n "${AWNING_CHROMIUM:-}" ]; then
  if [ ! -x "$AWNING_CHROMIUM" ]; then
    echo "AWNING_CHROMIUM is $AWNING_CHROMIUM, which is not the path of a program." >&2
    exit 1
  fi
elif ! AWNING_CHROMIUM=$(find_chromium); then
  if [ "$(id -u)" != 0 ] || ! command -v apt-get >/dev/null; then
    echo "The browser tests need Chromium. Set AWNING_CHROMIUM to its path, or install it:" >&2
    echo "  sudo apt-get install chromium" >&2
    exit 1
  fi
  echo "Installing Chromium" >&2
  apt-get update -qq >&2
  DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends chromium fonts-liberation >/dev/null
  AWNING_CHROMIUM=$(find_chromium)
fi

export AWNING_CHROMIUM
exec "$@"
