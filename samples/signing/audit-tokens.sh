#!/usr/bin/env bash
# Counts the bearer tokens in the log on standard input: those that held when they were issued, and the others
# by reason. The exit status is 0 only if there are tokens and all are valid.
#   audit-tokens.sh [PUBLIC_KEYS ISSUER [AUDIENCE]]
set -euo pipefail

grep --text --only-matching --ignore-case 'Bearer [^[:space:]",]*' |
  gpucrypt jwt-verify --key "${1:-$(dirname "$0")/../keys/ed25519.pub.pem}" --issuer "${2:-sample}" \
    ${3:+--audience "$3"} --at iat --input-format lines |
  jq --raw-output '.reason // .error.code // "valid"' | sort | uniq --count
