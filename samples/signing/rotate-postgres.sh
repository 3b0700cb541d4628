#!/usr/bin/env bash
# Moves the table data_keys (id bigint, kek text, wrapped_dek bytea) to a new key. `kek` names a row's key,
# as its file in OLD_KEYS is named, and becomes NEW_NAME. PGHOST and its kin say where the database is.
# Nothing is changed unless every row could be moved. A row that is written meanwhile is left for the next run.
#   rotate-postgres.sh OLD_KEYS NEW_PUBLIC_KEY NEW_NAME [OPTION...]
set -euo pipefail

old_keys=$1 new_key=$2 new_name=$3
shift 3
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
sql() { psql --no-psqlrc --quiet --set ON_ERROR_STOP=1 --set new_name="$new_name" "$@"; }

sql >"$work/old.csv" <<'SQL'
COPY (SELECT id, xmin AS version, kek, wrapped_dek FROM data_keys WHERE kek <> :'new_name')
  TO STDOUT (FORMAT csv, HEADER);
SQL

if ! gpucrypt rewrap --key "$old_keys" --to "$new_key" "$work/old.csv" -o "$work/new.csv" \
  --field ciphertext=wrapped_dek --field key=kek --keep version --encoding hex --output-encoding bytea "$@"; then
  echo "The table is unchanged." >&2
  [[ ! -e $work/new.csv ]] || grep --max-count=10 --invert-match ',$' "$work/new.csv" >&2
  exit 1
fi

sql --single-transaction <"$work/new.csv" \
  --command 'CREATE TEMPORARY TABLE moved (id bigint, version xid, wrapped_dek bytea, error text)' \
  --command 'COPY moved FROM STDIN (FORMAT csv, HEADER)' \
  --file <(
    cat <<'SQL'
UPDATE data_keys SET kek = :'new_name', wrapped_dek = moved.wrapped_dek
  FROM moved WHERE data_keys.id = moved.id AND data_keys.xmin = moved.version;
SQL
  )
