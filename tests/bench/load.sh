#!/usr/bin/env bash
# load.sh [WORKLOAD ROOMS CLIENTS]...
# Runs each load on a fresh server for DURATION seconds, and prints a line of JSON for it.
set -euo pipefail

(($#)) || set -- busy 4 31 busy 10 31 busy 40 31 groups 30 34 rest 200 10
bin=${ROPELAB_BIN:-$(dirname "$0")/../../build/bin}
export ROPELAB_TEACHER_KEY=benchmark

measure() (
  folder=$(mktemp -d)
  touch "$folder/out"
  "$bin/ropelab-server" --bind 127.0.0.1 --port 0 --data "$folder/data" >"$folder/out" 2>&1 &
  server=$!
  trap 'kill "$server"; wait; rm -rf "$folder"' EXIT
  for _ in {1..100}; do
    url=$(sed -n 's/^Address for the class: //p' "$folder/out")
    [[ -z $url ]] || break
    sleep 0.1
  done
  "$bin/ropelab" load --server "$url" --server-pid "$server" --workload "$1" --rooms "$2" --clients "$3" \
    --seconds "${DURATION:-10}" | sed "s/^{/{\"workload\":\"$1\",/"
)

while (($#)); do
  measure "$1" "$2" "$3"
  shift 3
done
