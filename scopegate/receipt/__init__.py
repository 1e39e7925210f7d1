"""Signed receipts: an in-toto statement about a verdict, in a DSSE envelope. docs/receipts.md gives the format."""
