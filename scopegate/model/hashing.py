from _blake2 import blake2b  # the same as hashlib's, which would load OpenSSL too: a twentieth of a warm check

__all__ = ["blake2b"]
