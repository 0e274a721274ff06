#!/usr/bin/env bash
# Builds the Dockerfile with buildah, which needs no Docker engine, and runs a lesson through a restart.
#   sudo apt install buildah debootstrap
#   sudo deploy/try-image.sh [BASE_FOLDER]
# BASE_FOLDER is a Debian 12 system to build on; without it, debootstrap makes one.
set -euo pipefail

base_folder=${1:+$(readlink -f "$1")}
cd "$(dirname "$0")/.."
work=$(mktemp -d)
server_pid=
trap '[[ -z $server_pid ]] || kill "$server_pid" || true; wait; rm -rf --one-file-system "$work"' EXIT
export BUILDAH_ISOLATION=chroot BUILDAH_FORMAT=docker
buildah() { command buildah --root "$work/images" --runroot "$work/run" --storage-driver vfs "$@"; }

if [[ -z $base_folder ]]; then
  base_folder=$work/base
  debootstrap --variant=minbase bookworm "$base_folder"
fi
base=$(buildah from scratch)
buildah add "$base" "$base_folder" /
buildah commit --rm "$base" localhost/base
buildah build --build-arg BASE=localhost/base --file deploy/Dockerfile --tag localhost/ropelab .

# The container keeps the image's volume from one run to the next.
container=$(buildah from localhost/ropelab)
port=${PORT:-18080}
key=$(head -c 18 /dev/urandom | base64)
inside() {
  buildah run --env ROPELAB_BIND=127.0.0.1 --env "ROPELAB_PORT=$port" \
    --env "ROPELAB_TEACHER_KEY=$key" "$container" -- "$@"
}
health_check=$(buildah inspect --type image --format '{{index .Docker.Config.Healthcheck.Test 3}}' localhost/ropelab)

start() {
  inside bash -c 'echo $$ && exec ropelab-server' >"$work/log" 2>&1 &
  for _ in {1..50}; do
    sleep 0.2
    server_pid=$(grep -m 1 -xE '[0-9]+' "$work/log") || continue
    if inside bash -c "$health_check" 2>/dev/null; then return; fi
  done
  cat "$work/log"
  return 1
}

stop() {
  kill -TERM "$server_pid"
  server_pid=
  wait
  grep 'Everything is saved' "$work/log"
}

# The bench's time, after watching it for a second.
join() {
  inside ropelab watch --server "http://127.0.0.1:$port" --code "$code" --name visitor --seconds 1 \
    --read heavy.y | tail -n 1 | cut -d , -f 1
}

start
[[ $(inside id -u) != 0 ]]
inside bash -c 'ropelab scenes atwood >/data/atwood.json'
code=$(inside ropelab host --server "http://127.0.0.1:$port" --key "$key" --scene /data/atwood.json --play)
before=$(join)
stop
start
after=$(join)
stop
awk "BEGIN { exit !($after > $before + 0.9) }"
echo "Lesson $code carried on through a restart, from t = $before s to t = $after s."
