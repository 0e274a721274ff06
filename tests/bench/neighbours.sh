#!/usr/bin/env bash
# neighbours.sh [HEAPS]...
# The longest gap in one busy lesson's frames, beside so many heaps of 1,000 weights, with --threads 1.
set -euo pipefail

(($#)) || set -- 0 1 8
for heaps; do
  HEAPS=$heaps ROPELAB_THREADS=1 "$(dirname "$0")/load.sh" busy 1 31
done
