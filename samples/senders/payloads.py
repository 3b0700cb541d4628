#!/usr/bin/env python3
"""Copies a table of Ethereum transactions, and adds the bytes that each sender signed as `message`.

    payloads.py transactions.csv |
      gpucrypt recover --curve secp256k1 --encoding hex --address --keep id,to,value

It knows legacy transactions, and those of EIP-1559 that have no access list.
"""

import csv
import re
import sys
from collections.abc import Sequence

Item = int | bytes | Sequence["Item"]


def rlp(item: Item) -> bytes:
    """Ethereum's recursive length prefix."""
    if isinstance(item, int):
        item = item.to_bytes((item.bit_length() + 7) // 8, "big")
    if isinstance(item, bytes) and len(item) == 1 and item[0] < 0x80:
        return item
    first, body = (0x80, item) if isinstance(item, bytes) else (0xC0, b"".join(map(rlp, item)))
    if len(body) < 56:
        return bytes([first + len(body)]) + body
    length = len(body).to_bytes((len(body).bit_length() + 7) // 8, "big")
    return bytes([first + 55 + len(length)]) + length + body


def payload(row: dict[str, str]) -> bytes:
    """Raises a KeyError for a missing column, and a ValueError for any other fault."""

    def number(name: str) -> int:
        if not re.fullmatch("[0-9]+|0x[0-9a-f]+", text := row[name].strip().lower()):
            raise ValueError(f"{name} is not an integer in full, in decimal or after 0x")
        return int(text, 16 if text.startswith("0x") else 10)

    def numbers(*names: str) -> list[int]:
        return list(map(number, names))

    def octets(name: str) -> bytes:
        try:
            return bytes.fromhex(row[name].strip().lower().removeprefix("0x"))
        except ValueError:
            raise ValueError(f"{name} is not hex") from None

    kind, v = numbers("type", "v")
    if kind not in (0, 2):
        raise ValueError("only the types 0 and 2 are known")
    if row.get("access_list", "").strip() not in ("", "[]"):
        raise ValueError("has an access list, which this script cannot encode")
    call: list[Item] = [number("gas"), octets("to"), number("value"), octets("input")]
    if kind == 2:
        return b"\2" + rlp([*numbers("chain_id", "nonce", "max_priority_fee", "max_fee"), *call, []])
    replay_protection = [(v - 35) // 2, 0, 0] if v >= 35 else []  # EIP-155
    return rlp([*numbers("nonce", "gas_price"), *call, *replay_protection])


def main(path: str) -> None:
    csv.field_size_limit(sys.maxsize)
    with (
        open(path, newline="", encoding="utf-8-sig") as file,
        open(sys.stdout.fileno(), "w", newline="", encoding="utf-8") as output,
    ):
        reader, table = csv.reader(file), csv.writer(output)
        rows = (cells for cells in reader if "".join(cells).strip())
        try:
            names = [name.strip().lower() for name in next(rows, [])]
            if "type" not in names:
                raise KeyError("type")
            table.writerow([*names, "message"])
            for cells in rows:
                if len(cells) != len(names):
                    raise ValueError("has more or fewer cells than the header")
                table.writerow([*cells, payload(dict(zip(names, cells, strict=True))).hex()])
        except UnicodeError:
            sys.exit(f"{path} is not UTF-8; save it so")
        except KeyError as missing:
            sys.exit(f"{path} has no column {missing.args[0]}; it must start with a header, and use commas")
        except ValueError as fault:
            sys.exit(f"{path}, line {reader.line_num}: {fault}")


if __name__ == "__main__":
    main(sys.argv[1] if len(sys.argv) == 2 else sys.exit(__doc__))
