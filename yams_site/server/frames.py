"""Websocket messages as bytes. Ours are compressed and framed once for all who get them.

Each message is compressed by itself, both ways. So a socket holds no compressor, and the length of
one message says nothing about another.
"""

import inspect
import zlib
from collections.abc import Sequence
from functools import lru_cache

from autobahn.websocket.compress import (
    PerMessageDeflate,
    PerMessageDeflateOffer,
    PerMessageDeflateOfferAccept,
)

try:
    from isal.isal_zlib import compressobj
except ImportError:  # it has no wheel for this platform
    from zlib import compressobj  # type: ignore[assignment]

WHOLE_TEXT, COMPRESSED, MASKED = 0x81, 0x40, 0x80
END_OF_BLOCK = b"\x00\x00\xff\xff"  # which a sender leaves out
SHORT = 125
WORTH_COMPRESSING = 1400  # bytes; less travels in one packet anyway
# Larger ones would be dearer to set up than most messages are to compress.
WINDOW_BITS, MEMORY_LEVEL = 13, 3
# Older autobahn would inflate a client's message whole before it looked at the size.
BOUNDS_INFLATION = (
    "max_output_len" in inspect.signature(PerMessageDeflate.decompress_message_data).parameters
)


def accept_compression(offers: Sequence[object]) -> PerMessageDeflateOfferAccept | None:
    for offer in offers if BOUNDS_INFLATION else ():
        if isinstance(offer, PerMessageDeflateOffer) and not offer.request_max_window_bits:
            return PerMessageDeflateOfferAccept(  # type: ignore[no-untyped-call]
                offer, request_no_context_takeover=True
            )
    return None


@lru_cache(maxsize=8)
def text_frame(text: str, may_compress: bool) -> bytes:
    """As in RFC 6455, section 5.2, and RFC 7692, section 7.2.1."""
    first, payload = WHOLE_TEXT, text.encode()
    if may_compress and len(payload) >= WORTH_COMPRESSING:
        packer = compressobj(zlib.Z_BEST_SPEED, zlib.DEFLATED, -WINDOW_BITS, MEMORY_LEVEL)
        first |= COMPRESSED
        packed = packer.compress(payload) + packer.flush(zlib.Z_SYNC_FLUSH)
        payload = packed.removesuffix(END_OF_BLOCK)
    size = len(payload)
    if size <= SHORT:
        return bytes([first, size]) + payload
    if size < 2**16:
        return bytes([first, 126]) + size.to_bytes(2) + payload
    return bytes([first, 127]) + size.to_bytes(8) + payload


def short_text(data: bytes, may_compress: bool) -> bytes | None:
    """The message, if the data is one whole frame of a little ASCII, as every move is."""
    size = len(data) - 6
    if not 0 < size <= SHORT or data[1] != MASKED | size:
        return None
    mask = (data[2:6] * 32)[:size]
    payload = (int.from_bytes(data[6:]) ^ int.from_bytes(mask)).to_bytes(size)
    if data[0] == WHOLE_TEXT | COMPRESSED and may_compress:
        try:
            payload = zlib.decompressobj(-15).decompress(payload + END_OF_BLOCK, SHORT + 1)
        except zlib.error:
            return None
    elif data[0] != WHOLE_TEXT:
        return None
    return payload if len(payload) <= SHORT and payload.isascii() else None
