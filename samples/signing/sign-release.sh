#!/usr/bin/env bash
# Signs every file under FOLDER with a key of any type, and then checks the signatures with the public key.
#   sign-release.sh FOLDER [PRIVATE_KEY PUBLIC_KEY]
set -euo pipefail

keys=$(dirname "$0")/../keys
folder=$1
private_key=${2:-$keys/p256.pem}
public_key=${3:-$keys/p256.pub.pem}

list_files() { find "$folder" -type f ! -name '*.sig' -print0; }

list_files | gpucrypt sign --key "$private_key" --input-format files -0 --detached >/dev/null
list_files | gpucrypt verify --key "$public_key" --input-format files -0 --detached
