"""The key that signs receipts."""

import os
import tempfile
from contextlib import suppress
from pathlib import Path

from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat, load_pem_private_key

from scopegate.errors import GateError


def signing_key(path: Path) -> Ed25519PrivateKey:
    """Load the key, which is made on first use."""
    try:
        if not path.exists():
            _create(path)
        key = load_pem_private_key(path.read_bytes(), password=None)
    except OSError as error:
        raise GateError(f"Cannot use the receipt key {path}: {error.strerror}.") from None
    except (ValueError, TypeError, UnsupportedAlgorithm):
        key = None
    if not isinstance(key, Ed25519PrivateKey):
        raise GateError(f"{path} is not an unencrypted Ed25519 key. Make one: openssl genpkey -algorithm ed25519")
    return key


def _create(path: Path) -> None:
    """Write a new private key: whole or not at all, and never over that of a process which started with us."""
    with tempfile.NamedTemporaryFile(dir=path.parent) as draft, suppress(FileExistsError):
        draft.write(Ed25519PrivateKey.generate().private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()))
        draft.flush()
        os.fsync(draft.fileno())
        os.link(draft.name, path)
