#!/usr/bin/env bash
# Installs what the tests start and the machine lacks: a Redis server and a browser.
set -euo pipefail

has() { for name in "$@"; do command -v "$name" >/dev/null && return; done; return 1; }

missing=()
has redis-server || missing+=(redis-server)
has chromium chromium-browser google-chrome google-chrome-stable || missing+=(chromium)
[ ${#missing[@]} -gt 0 ] || exit 0

if ! has apt-get; then
  echo "The tests need these on PATH: ${missing[*]}" >&2
  exit 1
fi
as_root=(env DEBIAN_FRONTEND=noninteractive)
[ "$(id -u)" = 0 ] || as_root=(sudo "${as_root[@]}")
"${as_root[@]}" apt-get update -qq
"${as_root[@]}" apt-get install -y -qq --no-install-recommends "${missing[@]}" fonts-dejavu-core
