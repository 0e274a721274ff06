#!/usr/bin/env bash
# Runs clang-tidy on the C++ sources of one folder, and on the headers that they include.
#
# Nearly all of its time goes on library headers, so the sources are read together, as one. Any that a
# finding names is then tried alone, and only that verdict counts: a clash of names costs time, no more.
set -euo pipefail

tidy() {
  local main=$1 source includes=()
  shift
  for source; do includes+=(--extra-arg=-include "--extra-arg=$source"); done
  clang-tidy-16 -p build --quiet --extra-arg=-Wno-unknown-warning-option --extra-arg=-ferror-limit=0 \
    --extra-arg=-fno-caret-diagnostics --header-filter='\.[ch]pp$' --checks=-bugprone-suspicious-include \
    "${includes[@]}" "$main"
}

together=("$PWD/$1"/*.cpp)
alone=()
while ((${#together[@]} > 1)); do
  if findings=$(tidy "${together[@]}" 2>&1); then
    together=()
    break
  fi
  others=()
  for source in "${together[@]}"; do
    if grep -q "^$source:[0-9:]* error: " <<<"$findings"; then alone+=("$source"); else others+=("$source"); fi
  done
  ((${#others[@]} < ${#together[@]})) || break # The finding is in a header.
  together=("${others[@]}")
done

status=0
for source in "${alone[@]}" "${together[@]}"; do tidy "$source" || status=1; done
exit "$status"
