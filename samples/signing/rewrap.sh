#!/usr/bin/env bash
# Moves the data keys on standard input from an old RSA key to a new one. They keep their ids and their order,
# and exist in the clear only in the pipe.
#   rewrap.sh [OLD_PRIVATE_KEY NEW_PUBLIC_KEY] < wrapped.jsonl > rewrapped.jsonl
set -euo pipefail

keys=$(dirname "$0")/../keys

gpucrypt rsa-decrypt --key "${1:-$keys/rsa-2048.pem}" | gpucrypt rsa-encrypt --key "${2:-$keys/rsa-3072.pub.pem}"
