#!/usr/bin/env bash
# Prints a token, good for an hour, for each user name on standard input.
#   mint-tokens.sh [PRIVATE_KEY]
set -euo pipefail

jq --raw-input --compact-output '{claims: {sub: ., iss: "sample", exp: (now + 3600 | floor)}}' |
  gpucrypt jwt-sign --key "${1:-$(dirname "$0")/../keys/ed25519.pem}" --raw
