#!/usr/bin/env bash
# Fails, and lists them, if the server's catalogues have keys that no source uses.
set -euo pipefail
cd "$(dirname "$0")/.."

keys() { sed -nE 's/^  "(\w+)":.*/\1/p' text/en/server/*.json | sort -u; }
used() { grep -rhoP --include='*.[ch]pp' 'say::\K\w+' client server shared storage | sort -u; }

unused=$(comm -23 <(keys) <(used))
[[ -z $unused ]] || { printf 'Unused in text/en/server:\n%s\n' "$unused" >&2; exit 1; }
