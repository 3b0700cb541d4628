#!/usr/bin/env bash
# Runs a job as shards under GNU Parallel, and joins their results. After a failure, run it again.
#
#   parallel.sh SHARDS INPUT OUTPUT COMMAND [OPTION...]
#
# Finished shards are kept as OUTPUT.I-of-N: remove those before giving OUTPUT to another job.
# With GPUS=N, N shards run at a time, each on its own GPU. GPUCRYPT names the binary.
set -euo pipefail
(($# >= 4)) || { echo "usage: $0 SHARDS INPUT OUTPUT COMMAND [OPTION...]" >&2 && exit 2; }
export shards=$1 input=$2 output=$3
shift 3

# Leaves the shard's exit status beside its results, so that a second run passes over it.
# shellcheck disable=SC2317  # GNU Parallel calls it.
run_shard() {
  local index=$1 slot=$2
  local part=$output.$index-of-$shards
  shift 2
  [[ -s $part.status ]] && return
  "${GPUCRYPT:-gpucrypt}" "$@" "$input" --shard "$index/$shards" -o "$part" --resume ${GPUS:+--device "gpu:$((slot - 1))"}
  local status=$?
  ((status < 2)) && [[ -e $part ]] && echo "$status" >"$part.status"
}
export -f run_shard

seq 0 $((shards - 1)) | PARALLEL_SHELL=$BASH parallel --quote --jobs "${GPUS:-2}" run_shard {} '{%}' "$@" || exit 2

mapfile -t parts < <(for ((index = 0; index < shards; ++index)); do echo "$output.$index-of-$shards"; done)
worst=$(sort -r "${parts[@]/%/.status}" | sed -n 1p)
umask 077
cat "${parts[@]}" >"$output.joining"
mv "$output.joining" "$output"
rm "${parts[@]/%/.status}" "${parts[@]}"
exit "$worst"
