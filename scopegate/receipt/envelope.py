"""Sign and open DSSE envelopes with Ed25519. https://github.com/secure-systems-lab/dsse/blob/master/protocol.md"""

import base64
import hashlib
import json
import re
from collections.abc import Mapping
from typing import Any

from cryptography.exceptions import InvalidSignature, UnsupportedAlgorithm
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat, load_pem_public_key

from scopegate.errors import GateError

PAYLOAD_TYPE = "application/vnd.in-toto+json"


class Untrusted(GateError):
    """The receipt is not as one of the keys signed it."""


def key_id(key: Ed25519PublicKey) -> str:
    return hashlib.sha256(key.public_bytes(Encoding.DER, PublicFormat.SubjectPublicKeyInfo)).hexdigest()


def as_pem(key: Ed25519PublicKey) -> str:
    return key.public_bytes(Encoding.PEM, PublicFormat.SubjectPublicKeyInfo).decode()


def read_keys(text: str) -> dict[str, Ed25519PublicKey]:
    """Read every Ed25519 public key in a PEM file, by id."""
    blocks = re.findall(r"-----BEGIN PUBLIC KEY-----[^-]*-----END PUBLIC KEY-----", text)
    try:
        keys = [load_pem_public_key(block.encode()) for block in blocks]
    except (ValueError, UnsupportedAlgorithm):
        raise GateError("A key in the key file is damaged. Download it again from the App's /keys.pem.") from None
    if found := {key_id(key): key for key in keys if isinstance(key, Ed25519PublicKey)}:
        return found
    raise GateError("The key file holds no Ed25519 public key in PEM form. The App publishes its own at /keys.pem.")


def sign(statement: Mapping[str, Any], key: Ed25519PrivateKey) -> dict[str, Any]:
    payload = json.dumps(statement, separators=(",", ":")).encode()
    signature = {"keyid": key_id(key.public_key()), "sig": _encode(key.sign(_signed_bytes(payload)))}
    return {"payloadType": PAYLOAD_TYPE, "payload": _encode(payload), "signatures": [signature]}


def opened(receipt: bytes, keys: Mapping[str, Ed25519PublicKey]) -> tuple[Any, str]:
    """Check a receipt's signature, and return its statement with the id of the key that signed it."""
    try:
        envelope = json.loads(receipt)
        [signature] = envelope["signatures"]
        kind, payload = envelope["payloadType"], _decode(envelope["payload"])
        signer, proof = str(signature["keyid"]), _decode(signature["sig"])
    except (ValueError, KeyError, TypeError, RecursionError):
        raise Untrusted("This is not a receipt, or it is damaged: it is not a DSSE envelope in JSON.") from None
    if kind != PAYLOAD_TYPE:
        raise Untrusted("This envelope does not hold an in-toto statement.")
    if signer not in keys:
        raise Untrusted(f"The receipt names the key {signer[:64]!a}, which is not in the key file.")
    try:
        keys[signer].verify(proof, _signed_bytes(payload))
    except InvalidSignature:
        raise Untrusted("The signature does not match: the receipt was changed after it was signed.") from None
    return json.loads(payload), signer


def _signed_bytes(payload: bytes) -> bytes:
    return b"DSSEv1 %d %b %d %b" % (len(PAYLOAD_TYPE), PAYLOAD_TYPE.encode(), len(payload), payload)


def _encode(content: bytes) -> str:
    return base64.b64encode(content).decode()


def _decode(text: str) -> bytes:
    content = base64.b64decode(text, validate=True)
    if _encode(content) != text:  # the last character has spare bits, which decoding ignores
        raise ValueError(text)
    return content
