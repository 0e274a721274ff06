#!/usr/bin/env bash
# load.sh [WORKLOAD ROOMS CLIENTS]...
# Runs each load on a fresh server for DURATION seconds, and prints a line of JSON for it.
# Meanwhile HEAPS other lessons each drop a heap of 1,000 weights.
set -euo pipefail

(($#)) || set -- busy 10 31 busy 40 31 groups 30 34 rows 30 34 rest 200 10
bin=${ROPELAB_BIN:-$(dirname "$0")/../../build/bin}
export ROPELAB_TEACHER_KEY=benchmark

heap_scene() {
  awk 'BEGIN {
    printf "{\"version\": 1, \"equipment\": ["
    for (i = 0; i < 1000; i++) {
      row = int(i / 25)
      printf "%s{\"id\": \"w%d\", \"at\": {\"x\": %g, \"y\": %g}, \"angle_deg\": %d, \"weight\": {\"mass\": 0.1}}",
        i ? ",\n" : "", i, 0.05 * (i % 25) + 0.021 * (row % 2), 0.025 + 0.05 * row, i % 7
    }
    print "]}"
  }'
}

# It waits out the load's warm-up, so that the building and the first fall are measured too.
drop_heap() {
  sleep 3
  code=$("$bin/ropelab" host --server "$url" --scene "$folder/heap.json" --play)
  exec "$bin/ropelab" watch --server "$url" --code "$code" --name Heap --seconds 3600 --read w0.y >/dev/null
}

measure() (
  folder=$(mktemp -d)
  touch "$folder/out"
  "$bin/ropelab-server" --bind 127.0.0.1 --port 0 --data "$folder/data" >"$folder/out" 2>&1 &
  server=$!
  heaps=()
  trap 'kill "${heaps[@]}" "$server"; wait; rm -rf "$folder"' EXIT
  for _ in {1..100}; do
    url=$(sed -n 's/^Address for the class: //p' "$folder/out")
    [[ -z $url ]] || break
    sleep 0.1
  done
  heap_scene >"$folder/heap.json"
  while ((${#heaps[@]} < ${HEAPS:-0})); do
    drop_heap &
    heaps+=($!)
  done
  "$bin/ropelab" load --server "$url" --server-pid "$server" --workload "$1" --rooms "$2" --clients "$3" \
    --seconds "${DURATION:-10}" | sed "s/^{/{\"workload\":\"$1\",\"heaps\":${#heaps[@]},/"
  for heap in "${heaps[@]}"; do kill -0 "$heap"; done # Else the figures were not taken beside it.
)

while (($#)); do
  measure "$1" "$2" "$3"
  shift 3
done
