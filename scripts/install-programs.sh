#!/usr/bin/env bash
# Installs what the tests start and the machine lacks: a Redis server, nginx, Chromium, WebKit, and NumPy.
set -euo pipefail

has() { for name in "$@"; do command -v "$name" >/dev/null && return; done; return 1; }

missing=()
has redis-server || missing+=(redis-server)
has chromium-headless-shell chromium chromium-browser google-chrome google-chrome-stable || missing+=(chromium-headless-shell)
if [ "$(uname)" = Linux ]; then
  has nginx /usr/sbin/nginx || missing+=(nginx-light)
  has WebKitWebDriver || missing+=(webkit2gtk-driver libgl1-mesa-dri libgles2)
  has xvfb-run || missing+=(xvfb)
  has xauth || missing+=(xauth)
  has dbus-run-session || missing+=(dbus dbus-x11)
fi
has_numpy() { for python in "$@"; do "$python" -c "import numpy" 2>/dev/null && return; done; return 1; }
has_numpy "${PYTHON:-python3}" /usr/bin/python3 || missing+=(python3-numpy)
[ ${#missing[@]} -gt 0 ] || exit 0

if ! has apt-get; then
  echo "The tests need these on PATH: ${missing[*]}" >&2
  exit 1
fi
as_root=(env DEBIAN_FRONTEND=noninteractive)
[ "$(id -u)" = 0 ] || as_root=(sudo "${as_root[@]}")
"${as_root[@]}" apt-get update -qq
"${as_root[@]}" apt-get install -y -qq --no-install-recommends "${missing[@]}" fonts-dejavu-core
