#!/usr/bin/env bash
# run.sh SECONDS FUZZER
# What it learns is kept in corpus/, and an input that fails in findings/, both in the fuzzer's build folder.
# To run such an input again, give it to the fuzzer as its only argument.
set -euo pipefail

seconds=$1
fuzzer=$2
name=$(basename "$fuzzer")
build=$(dirname "$(dirname "$fuzzer")")
log=$build/findings/$name.log
mkdir -p "$build/corpus/$name" "$build/findings"
[[ ! -w /dev/shm ]] || export TMPDIR=/dev/shm # Some make a database for every input.
seed=${CI:+1}                                 # So that CI's runs are alike. Without one it is random.

# On a program this large, the entropic schedule takes four times as long as the inputs do.
if ! "$fuzzer" -max_total_time="$seconds" -seed="${seed:-0}" -max_len=65536 -len_control=0 -timeout=60 \
  -entropic=0 -print_funcs=0 -rss_limit_mb=2048 -malloc_limit_mb=256 -artifact_prefix="$build/findings/$name-" \
  "$build/corpus/$name" >"$log" 2>&1; then
  grep -vE '^#[0-9]+\s+(NEW|REDUCE|pulse)' "$log" | cut -c 1-300 | tail -n 80
  exit 1
fi
echo "Fuzzing $name: $(grep '^Done' "$log"), and nothing failed."
