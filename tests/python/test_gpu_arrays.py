"""Every command gives on a GPU what it gives on the CPU, for good and bad items, wherever its arrays lie."""

import os
import random
from functools import cache

import numpy as np
import pytest
from conftest import KEYS, key

import gpucrypt

COUNT = 150
RANDOM = random.Random(26)


@pytest.fixture(scope="module")
def cupy(gpu):
    return pytest.importorskip("cupy")


@pytest.fixture(scope="module")
def torch(gpu):
    return pytest.importorskip("torch")


def rows(width, count=COUNT):
    return np.frombuffer(RANDOM.randbytes(count * width), "uint8").reshape(count, width).copy()


def made(function, *columns, **options):
    return getattr(gpucrypt, function)(*columns, **options, device="cpu").to_numpy().copy()


def damaged(array):
    """With rows of zeros, of ones, and with a changed first, middle and last byte."""
    array = array.copy()
    array[3], array[4] = 0, 255
    for row, place in (5, 0), (6, array.shape[1] // 2), (140, -1):
        array[row, place] ^= 0x44
    return array


def points(curve, form="compressed"):
    return made("ecmul", rows(31), curve=curve, **({} if curve == "ristretto255" else {"point_format": form}))


def signed(name, size=32, **options):
    messages = rows(size)
    options["key"] = key(name)
    return "verify", {"message": messages, "signature": damaged(made("sign", messages, **options))}, options


def signed_by_each(curve, public, **options):
    messages, private = rows(32), rows(32)
    private[:, 0] = 1
    options["curve"] = curve
    signatures = made("sign", messages, private=private, **options)
    return (
        "verify",
        {"message": messages, "signature": signatures, "public_key": damaged(public(private))},
        options,
    )


def recovery(**options):
    messages = rows(70)
    signatures = made(
        "sign", messages, key=key("secp256k1"), signature_format="recoverable", hash="keccak256"
    )
    return (
        "recover",
        {"signature": damaged(signatures), "message": messages},
        {"curve": "secp256k1", "hash": "keccak256", **options},
    )


def wrapped(function="rsa_decrypt", how=None, **options):
    how = {"key": key("rsa-2048"), **(how or {})}
    return function, {"ciphertext": damaged(made("rsa_encrypt", rows(32), **how))}, how | options


def labelled(labels):
    ciphertexts = made("rsa_encrypt", rows(32), key=key("rsa-2048"), label=labels)
    return "rsa_decrypt", {"ciphertext": ciphertexts, "label": damaged(labels)}, {"key": key("rsa-2048")}


@cache
def paillier():
    return gpucrypt.load_key(KEYS / "paillier.json")


def values():
    return np.array([RANDOM.randrange(-(2**40), 2**40) for _ in range(COUNT)])


def sealed():
    return damaged(made("paillier_encrypt", values(), key=paillier()))


def without_an_inverse():
    ciphertexts = sealed()
    n = gpucrypt.paillier_encrypt([1], nonce=[1], key=paillier())[0] - 1
    ciphertexts[9] = list(n.to_bytes(ciphertexts.shape[1], "big"))
    return ciphertexts


def p256_keys(private):
    return made("ecmul", private, curve="P-256", point_format="compressed")


RAW = {"signature_format": "raw"}
CALLS = {
    "oaep": wrapped,
    "oaep sha1 of a length": lambda: wrapped(how={"hash": "sha1", "label": b"l"}, expect_length=32),
    "oaep sha512": lambda: wrapped(how={"hash": "sha512", "mgf1_hash": "sha384"}),
    "oaep labels": lambda: labelled(rows(70)),
    "pkcs1": lambda: wrapped(how={"padding": "pkcs1"}),
    "pkcs1 of a length": lambda: wrapped(how={"padding": "pkcs1"}, expect_length=32),
    "bare rsa": lambda: (
        "rsa_encrypt",
        {"plaintext": damaged(rows(256))},
        {"key": key("rsa-2048"), "padding": "none"},
    ),
    "sign rsa": lambda: ("sign", {"message": rows(201)}, {"key": key("rsa-2048"), "hash": "sha224"}),
    "sign der": lambda: ("sign", {"message": rows(55)}, {"key": key("p256")}),
    "sign p521": lambda: ("sign", {"digest": damaged(rows(64))}, {"key": key("p521"), "hash": "sha512"}),
    "sign digests": lambda: ("sign", {"digest": damaged(rows(32))}, {"key": key("p256"), **RAW}),
    "sign short digests": lambda: ("sign", {"digest": rows(31)}, {"key": key("p256")}),
    "sign by each": lambda: ("sign", {"message": rows(3), "private": damaged(rows(32))}, {"curve": "P-256"}),
    "sign ed25519": lambda: ("sign", {"message": rows(1501), "private": rows(32)}, {"curve": "Ed25519"}),
    "sign long ed25519": lambda: ("sign", {"message": rows(40_000, 5)}, {"key": key("ed25519")}),
    "sign long p256": lambda: ("sign", {"message": rows(70_000, 5)}, {"key": key("p256"), **RAW}),
    "sign texts": lambda: ("sign", {"text": damaged(rows(9) % 128)}, {"key": key("ed25519")}),
    "sign bip340": lambda: (
        "sign",
        {"message": rows(33), "aux": rows(32)},
        {"key": key("secp256k1"), "scheme": "bip340"},
    ),
    "verify pkcs1": lambda: signed("rsa-2048"),
    "verify pss": lambda: signed("rsa-2048", 129, padding="pss", hash="sha384"),
    "verify p384": lambda: signed("p384", **RAW),
    "verify ed25519": lambda: signed("ed25519", 49),
    "verify bip340": lambda: signed("secp256k1", scheme="bip340"),
    "verify by each": lambda: signed_by_each("P-256", p256_keys, **RAW),
    "verify by recovery": lambda: signed_by_each("P-256", p256_keys, signature_format="recoverable"),
    "recover": recovery,
    "recover addresses": lambda: recovery(address=True, low_s=True),
    "ecmul": lambda: ("ecmul", {"scalar": damaged(rows(32))}, {"curve": "P-256"}),
    "ecmul long": lambda: (
        "ecmul",
        {"scalar": damaged(rows(40)), "point": damaged(points("P-256"))},
        {"curve": "P-256", "point_format": "uncompressed"},
    ),
    "ecmul integers": lambda: (
        "ecmul",
        {"scalar": values()},
        {"curve": "Ed25519", "point_format": "compressed"},
    ),
    "ecmul one scalar": lambda: (
        "ecmul",
        {"point": damaged(points("Ed25519"))},
        {"curve": "Ed25519", "scalar": 7},
    ),
    "ecmul inverting": lambda: (
        "ecmul",
        {"scalar": damaged(rows(32)), "point": damaged(points("ristretto255"))},
        {"curve": "ristretto255", "invert": True},
    ),
    "ecadd": lambda: (
        "ecadd",
        dict(
            zip(
                ["x1", "y1", "x2", "y2"],
                np.hsplit(damaged(np.hstack([points("P-256", "xy"), points("P-256", "xy")])), 4),
                strict=True,
            )
        ),
        {"curve": "P-256"},
    ),
    "ecdh": lambda: ("ecdh", {"peer": damaged(points("P-256", "uncompressed"))}, {"key": key("p256")}),
    "ecdh x25519": lambda: ("ecdh", {"peer": damaged(rows(32)), "private": rows(32)}, {"curve": "X25519"}),
    "encapsulate": lambda: ("encapsulate", {"seed": rows(64)}, {"key": key("x-wing")}),
    "decapsulate": lambda: (
        "decapsulate",
        {"ciphertext": rows(768), "private": rows(64)},
        {"key_type": "ML-KEM-512"},
    ),
    "hash": lambda: (
        "hash_to_curve",
        {"message": rows(77), "scalar": damaged(rows(64))},
        {"suite": "ristretto255-sha512"},
    ),
    "hash long": lambda: (
        "hash_to_curve",
        {"message": rows(300)},
        {"suite": "P256_XMD:SHA-256_SSWU_RO_", "dst": "a"},
    ),
    "modexp": lambda: ("modexp", {"base": rows(70), "exponent": values(), "modulus": damaged(rows(65))}, {}),
    "modexp shared": lambda: (
        "modexp",
        {"base": damaged(rows(32))},
        {"exponent": 65537, "modulus": 2**255 - 19},
    ),
    "divmod": lambda: ("bigint_divmod", {"a": rows(50), "b": damaged(rows(21))}, {}),
    "sub": lambda: ("bigint_sub", {"a": rows(8), "b": rows(8)}, {}),
    "cmp": lambda: ("bigint_cmp", {"a": rows(8), "b": rows(8)}, {}),
    "modinv": lambda: ("bigint_modinv", {"a": damaged(rows(16))}, {"modulus": 3**70}),
    "paillier nonces": lambda: (
        "paillier_encrypt",
        {"value": values(), "nonce": damaged(rows(9))},
        {"key": paillier()},
    ),
    "paillier decrypt": lambda: ("paillier_decrypt", {"ciphertext": sealed()}, {"key": paillier()}),
    "paillier add": lambda: (
        "paillier_add",
        {"a": sealed(), "b": sealed()},
        {"key": paillier(), "intermediate": True},
    ),
    "paillier mul": lambda: (
        "paillier_mul",
        {"ciphertext": sealed(), "value": values()},
        {"key": paillier(), "intermediate": True},
    ),
    "paillier mul, no inverse": lambda: (
        "paillier_mul",
        {"ciphertext": without_an_inverse(), "value": -abs(values())},
        {"key": paillier(), "intermediate": True},
    ),
    "paillier fractions in": lambda: (
        "paillier_encrypt",
        {"value": values() / 7, "nonce": damaged(rows(9))},
        {"key": paillier(), "fraction_bits": 20},
    ),
    "paillier fractions out": lambda: (
        "paillier_decrypt",
        {"ciphertext": gpucrypt.paillier_encrypt(values(), key=paillier()).to_numpy()},
        {"key": paillier(), "fraction_bits": 20},
    ),
    "paillier histograms": lambda: (
        "paillier_sum",
        {"ciphertexts": sealed(), "groups": rows(3)[: len(values())] % 9},
        {"key": paillier(), "intermediate": True},
    ),
    "public keys": lambda: ("public_key", {"private": damaged(rows(32))}, {"key_type": "P-256"}),
    "addresses of keys": lambda: (
        "public_key",
        {"private": rows(32)},
        {"key_type": "secp256k1", "address": True},
    ),
    "public keys of seeds": lambda: ("public_key", {"private": rows(32)}, {"key_type": "X-Wing"}),
    "paillier sum": lambda: (
        "paillier_sum",
        {"ciphertexts": sealed(), "groups": abs(values()) % 9},
        {"key": paillier(), "intermediate": True},
    ),
}


def told(result):
    return list(result), {index: (error.code, str(error)) for index, error in result.errors.items()}


def as_array(take):
    try:
        return take().tolist()
    except gpucrypt.Error as error:
        return str(error)


@pytest.mark.parametrize("name", CALLS)
def test_a_gpu_gives_what_the_cpu_does(cupy, name):
    function, columns, options = CALLS[name]()
    options |= {"errors": "null"}
    call = getattr(gpucrypt, function)
    expected = call(**columns, **options, device="cpu")
    assert told(call(**columns, **options, device="gpu")) == told(expected)

    result = call(**{name: cupy.asarray(column) for name, column in columns.items()}, **options)
    has_negatives = any(isinstance(each, int) and each < 0 for each in expected) and name != "cmp"
    assert result.__dlpack_device__() == (1 if has_negatives else 2, 0)
    assert result.report["recomputed"] == 0
    assert as_array(lambda: (np if has_negatives else cupy).from_dlpack(result)) == as_array(
        expected.to_numpy
    )
    assert told(result) == told(expected)


def test_a_tensor_is_decrypted_into_a_tensor(torch):
    plaintexts = torch.randint(256, (70_000, 32), dtype=torch.uint8, device="cuda")
    old, new = key("rsa-2048"), key("rsa-3072")
    ciphertexts = torch.from_dlpack(gpucrypt.rsa_encrypt(plaintexts, key=old))
    assert ciphertexts.is_cuda and len(ciphertexts.unique(dim=0)) == len(plaintexts)
    assert torch.equal(torch.from_dlpack(gpucrypt.rsa_decrypt(ciphertexts, key=old)), plaintexts)
    moved = gpucrypt.rewrap(ciphertexts, key=old, to=new)
    opened = torch.from_dlpack(gpucrypt.rsa_decrypt(torch.from_dlpack(moved), key=new, expect_length=32))
    assert opened.is_contiguous() and torch.equal(opened, plaintexts)


@pytest.mark.parametrize("options", [{"padding": "pkcs1"}, {"label": b"a"}])
def test_paddings_are_fresh_for_each_item(cupy, options):
    same = cupy.broadcast_to(cupy.asarray(rows(20, 1)), (COUNT, 20))
    ciphertexts = list(gpucrypt.rsa_encrypt(same, key=key("rsa-2048"), **options))
    assert len(set(ciphertexts)) == COUNT
    assert set(gpucrypt.rsa_decrypt(ciphertexts, key=key("rsa-2048"), device="cpu", **options)) == {
        bytes(same[0].tolist())
    }


def test_salts_and_nonces_are_fresh_for_each_item(cupy):
    messages, options = cupy.zeros((COUNT, 5), "uint8"), {"key": key("rsa-2048"), "padding": "pss"}
    signatures = list(gpucrypt.sign(messages, **options))
    assert len(set(signatures)) == COUNT and all(
        gpucrypt.verify([bytes(5)] * COUNT, signature=signatures, device="cpu", **options)
    )
    ones = gpucrypt.paillier_encrypt(cupy.ones(COUNT, "int8"), key=paillier())
    twos = gpucrypt.paillier_add(a=cupy.from_dlpack(ones), b=ones[0], key=paillier())
    assert len({*ones, *twos}) == 2 * COUNT
    assert gpucrypt.paillier_decrypt(list(twos), key=paillier(), device="cpu") == [2] * COUNT


@pytest.mark.parametrize("view", [np.s_[::-1], np.s_[1::3, 3:36], np.s_[::-2, :7], np.s_[:0], np.s_[:, :0]])
def test_views_are_read_in_place(cupy, view):
    whole, suite = rows(50), "ristretto255-sha512"
    assert gpucrypt.hash_to_curve(cupy.asarray(whole)[view], suite=suite) == gpucrypt.hash_to_curve(
        whole[view], suite=suite
    )
    if whole[view].size:
        options = {"curve": "ristretto255", "invert": True}
        assert gpucrypt.ecmul(cupy.asarray(whole)[view], **options) == gpucrypt.ecmul(whole[view], **options)


def test_columns_of_the_host_go_with_those_of_a_gpu(cupy):
    messages, options = (
        rows(32),
        {
            "key": [key("p256"), key("ed25519"), key("rsa-2048")],
            "key_name": ["p256", "ed25519", "rsa-2048"] * 50,
        },
    )
    signatures = list(gpucrypt.sign(cupy.asarray(messages), **options))
    assert signatures == list(gpucrypt.sign(messages, device="cpu", **options))
    verdicts = cupy.from_dlpack(gpucrypt.verify(cupy.asarray(messages), signature=signatures, **options))
    assert verdicts.dtype == bool and verdicts.all()


def test_it_waits_for_the_stream_that_makes_the_array(cupy):
    with cupy.cuda.Stream(non_blocking=True):
        scalars = cupy.zeros(1 << 20, "uint64")
        for _ in range(2000):
            scalars += 1
        result = gpucrypt.ecmul(scalars, curve="P-256")
    assert result[0] == result[-1] == gpucrypt.ecmul([2000], curve="P-256", device="cpu")[0]


def test_an_array_outlasts_its_result_and_the_library_s_buffers(cupy):
    scalars = rows(32)
    taken = cupy.from_dlpack(gpucrypt.ecmul(cupy.asarray(scalars), curve="P-256"))
    gpucrypt.release()
    assert taken.tolist() == made("ecmul", scalars, curve="P-256").tolist()


@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_forked_child_may_drop_a_result_that_has_outlasted_a_release(cupy):
    scalars = rows(32)
    result = gpucrypt.ecmul(cupy.asarray(scalars), curve="P-256")
    assert result[0]
    gpucrypt.release()
    if (child := os.fork()) == 0:
        del result
        os._exit(0)
    assert os.waitpid(child, 0)[1] == 0
    assert cupy.from_dlpack(result).tolist() == made("ecmul", scalars, curve="P-256").tolist()


def test_refusals(cupy):
    scalars = cupy.asarray(rows(32))
    for column, options, cause in [
        (scalars, {"device": "cpu"}, "is on gpu:0, but the device is cpu"),
        (scalars.T, {}, "contiguous"),
        (cupy.ones(3, "float32"), {}, "float32"),
    ]:
        with pytest.raises(gpucrypt.Error, match=cause):
            gpucrypt.ecmul(column, curve="P-256", **options)
    with pytest.raises(gpucrypt.Error, match="one value cannot serve"):
        gpucrypt.paillier_encrypt([1, 2], nonce=cupy.broadcast_to(scalars[:1], (2, 32)), key=paillier())
