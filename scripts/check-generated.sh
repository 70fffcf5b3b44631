#!/usr/bin/env bash
# Fails if generating changes any generated file.
set -euo pipefail

fingerprints() { find web/static/dist web/templates/*_templ.go web/src/core/protocol.ts -type f -exec cksum {} + | sort -k3; }

before=$(fingerprints)
make --no-print-directory generate
if ! diff <(echo "$before") <(fingerprints); then
  echo "The generated files above were stale. They are fresh now: commit them." >&2
  exit 1
fi
