#!/usr/bin/env bash
# Signs every file under FOLDER, and then checks the signatures as a user without gpucrypt would.
#   sign-release.sh FOLDER [PRIVATE_KEY PUBLIC_KEY]
set -euo pipefail

keys=$(dirname "$0")/../keys
folder=$1
private_key=${2:-$keys/p256.pem}
public_key=${3:-$keys/p256.pub.pem}

list_files() { find "$folder" -type f ! -name '*.sig' -print0; }

list_files | gpucrypt sign --key "$private_key" --input-format files -0 --detached >/dev/null

list_files | while IFS= read -r -d '' file; do
  openssl dgst -sha256 -verify "$public_key" -signature "$file.sig" "$file"
done
