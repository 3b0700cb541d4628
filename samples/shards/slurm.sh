#!/usr/bin/env bash
# Runs one shard of a job in each task of a Slurm job array. A task that is requeued resumes its shard.
#
#   sbatch --array=0-799 slurm.sh INPUT OUTPUT COMMAND [OPTION...]
#   cat OUTPUT.part-?????? >OUTPUT
#
# To repeat only some tasks, give the number of all: SHARDS=800 sbatch --array=17,40 ...
# GPUCRYPT names the binary.
#SBATCH --job-name=gpucrypt
#SBATCH --gpus-per-node=1
#SBATCH --cpus-per-task=16
#SBATCH --requeue
set -euo pipefail
input=$1 output=$2
shift 2

printf -v part '%s.part-%06d' "$output" "$SLURM_ARRAY_TASK_ID"
exec "${GPUCRYPT:-gpucrypt}" "$@" "$input" -o "$part" --resume \
  --shard "$SLURM_ARRAY_TASK_ID/${SHARDS:-$SLURM_ARRAY_TASK_COUNT}"
