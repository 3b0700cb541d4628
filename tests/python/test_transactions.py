"""recover on raw transactions, against eth-account."""

import random

import pytest
import rlp
from eth_account import Account
from eth_keys import keys
from eth_utils import keccak

import gpucrypt

ORDER = 0xFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFEBAAEDCE6AF48A03BBFD25E8CD0364141
SENDER = Account.from_key(b"\7" * 32)


def signed(kind, seed=0, account=SENDER, **given):
    draw = random.Random(seed)

    def address():
        return Account.from_key(draw.randbytes(32)).address

    def number(bits):
        return draw.getrandbits(draw.choice([0, 7, 8, bits]))

    fields = {"nonce": number(63), "gas": number(32), "value": number(256), "chainId": 1 + number(40)}
    fields |= {"to": address(), "data": draw.randbytes(draw.choice([0, 1, 55, 56, 300]))}
    if kind < 3 and seed % 4 == 3:
        del fields["to"]
    fields |= (
        {"gasPrice": number(64)} if kind < 2 else {"maxFeePerGas": number(64), "maxPriorityFeePerGas": 1}
    )
    if kind > 0:
        slots = ["0x" + draw.randbytes(32).hex() for _ in range(seed % 3)]
        fields |= {"type": kind, "accessList": [{"address": address(), "storageKeys": slots}] * (seed % 4)}
    if kind == 3:
        fields |= {
            "maxFeePerBlobGas": number(64),
            "blobVersionedHashes": ["0x01" + "ab" * 31] * (1 + seed % 3),
        }
    if kind == 4:
        authorisation = account.sign_authorization({"chainId": 1, "address": address(), "nonce": seed})
        fields["authorizationList"] = [authorisation] * (1 + seed % 2)
    return bytes(account.sign_transaction(fields | given).raw_transaction)


def changed(raw, change):
    """`change` takes the list of its fields, and gives another."""
    kind = raw[:1] if raw[0] < 0x80 else b""
    return kind + rlp.encode(change(rlp.decode(raw[len(kind) :])))


def with_field(raw, index, value):
    return changed(raw, lambda fields: [*fields[:index], value, *fields[index:][1:]])


def senders(transactions, device, **options):
    """Each one's address, or its error's message."""
    options |= {"curve": "secp256k1", "address": True, "device": device, "errors": "null"}
    result = gpucrypt.recover(transaction=transactions, **options)
    return [each or f"{result.errors[i].code}: {result.errors[i]}" for i, each in enumerate(result)]


def test_every_type(device):
    accounts = [Account.from_key(bytes([seed + 1]) * 32) for seed in range(8)]
    transactions = [signed(kind, seed, account) for kind in range(5) for seed, account in enumerate(accounts)]
    assert senders(transactions, device) == [account.address for account in accounts] * 5


def test_chains_whose_v_or_whose_own_number_gains_a_byte(device):
    chains = [None, 1, 46, 47, 110, 111, 127, 128, 255, 256, 2**15 - 18, 2**15, 2**63, 2**247 - 9, 2**254]
    transactions = [signed(0, seed, chainId=chain) for chain in chains for seed in (0, 1)]
    assert senders(transactions, device) == [SENDER.address] * len(transactions)


def test_lengths_at_which_a_head_grows_or_a_block_of_keccak_ends(device):
    sizes = [*range(30), *range(90, 110), *range(210, 230), *range(65485, 65510, 4), 131072]
    plain = {"nonce": 0, "gas": 21000, "gasPrice": 1, "value": 0, "chainId": 1}
    transactions = [signed(0, data=bytes(size), **plain) for size in sizes]
    assert senders(transactions, device) == [SENDER.address] * len(sizes)


def test_blobs_as_they_are_sent_to_a_node(device):
    parts = [[bytes(131072)], [bytes(48)], [bytes(48)]]
    wrapped = [
        changed(signed(3), lambda body, version=version: [body, *version, *parts]) for version in ([], [1])
    ]
    assert senders(wrapped, device) == [SENDER.address] * 2


def test_a_high_s_is_taken_unless_that_is_refused(device):
    def mirrored(fields):
        return [*fields[:6], 55 - fields[6][0], fields[7], ORDER - int.from_bytes(fields[8], "big")]

    low = signed(0, chainId=None)
    both = [low, changed(low, mirrored)]
    assert senders(both, device) == [SENDER.address] * 2
    kept, refused = senders(both, device, low_s=True)
    assert kept == SENDER.address and refused.startswith("bad_signature")


def test_public_keys_and_other_records_in_the_same_call(device):
    key = keys.PrivateKey(SENDER.key)
    assert (
        gpucrypt.recover(transaction=[signed(2)], curve="secp256k1", device=device)[0][1:]
        == key.public_key.to_bytes()
    )
    signature = key.sign_msg_hash(keccak(b"x")).to_bytes()
    with pytest.raises(gpucrypt.Error, match="transaction"):
        gpucrypt.recover([signature], transaction=[signed(2)], curve="secp256k1", device=device)
    with pytest.raises(gpucrypt.ItemError, match="secp256k1"):
        gpucrypt.recover(transaction=[signed(2)], curve="P-256", device=device)
    assert "leave" in senders([signed(2)], device, hash="sha256")[0]


def test_each_flaw_fails_its_own_record(device):
    legacy, listed, dynamic, blobs, delegating = (signed(kind, 1) for kind in range(5))
    short = changed(legacy, lambda fields: [b"\5", *fields[1:5], b"", *fields[6:]])
    assert short[0] == 0xF8 and short[2] == 5
    flawed = {
        "cut short": [b"", legacy[:-1], dynamic[:-1], dynamic[:2], b"\xff" * 9, b"\2\xfb\xff\xff\xff\xff"],
        "after its end": [legacy + b"\0", dynamic + dynamic],
        "types 1 to 4": [b"\0" + legacy, b"\5" + dynamic[1:], b"\x7e" + dynamic[1:], rlp.encode(dynamic)],
        "shortest form": [
            with_field(legacy, 0, b"\0"),
            with_field(dynamic, 11, b"\0\1"),
            b"\xf9\0" + short[1:],
            bytes([0xF8, short[1] + 1, 0x81]) + short[2:],
            bytes([0xF8, short[1] + 2, 0xB8, 1]) + short[2:],
        ],
        "lacks the fields": [
            b"\2",
            b"\xc0",
            b"\1" + dynamic[1:],
            changed(dynamic, lambda fields: fields[:-3]),
            changed(legacy, lambda fields: [*fields, b""]),
            with_field(legacy, 3, bytes(19)),
            with_field(legacy, 4, b"\1" * 33),
            with_field(legacy, 5, []),
            with_field(listed, 7, b""),
            with_field(listed, 7, [[bytes(20)]]),
            with_field(listed, 7, [[bytes(20), [bytes(31)]]]),
            with_field(listed, 7, [[bytes(20), [], []]]),
            with_field(blobs, 5, b""),
            with_field(blobs, 10, [bytes(33)]),
            changed(blobs, lambda body: [body, [], []]),
            changed(dynamic, lambda body: [body, [], [], []]),
            with_field(delegating, 5, b""),
            with_field(delegating, 9, [[1, bytes(20), 0, 0, 1]]),
        ],
    }
    for cause, transactions in flawed.items():
        *errors, sound = senders([*transactions, dynamic], device)
        assert [error for error in errors if not (error.startswith("bad_record") and cause in error)] == []
        assert sound == SENDER.address

    unsigned = [with_field(legacy, 6, v) for v in (0, 1, 26, 29, 34)] + [
        with_field(dynamic, 9, v) for v in (2, 27, 256)
    ]
    unsigned += [with_field(dynamic, index, value) for index in (10, 11) for value in (0, ORDER, 2**256 - 1)]
    assert [error.split(":")[0] for error in senders(unsigned, device)] == ["bad_signature"] * len(unsigned)
