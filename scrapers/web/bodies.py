"""Reads an answer's body, within a limit that holds for its unpacked size too."""

import zlib

import httpx

PAGE_BYTES = 8_000_000
_GZIP_OR_ZLIB = 32 + zlib.MAX_WBITS


class TooLarge(Exception):
    pass


async def read(response: httpx.Response) -> bytes:
    """httpx would unpack each chunk whole, and a few kilobytes can unpack to gigabytes."""
    assert isinstance(response.stream, httpx.AsyncByteStream)
    body = bytearray()
    try:
        async for chunk in response.stream:
            body += chunk
            if len(body) > PAGE_BYTES:
                raise TooLarge
    finally:
        await response.aclose()
    encoding = response.headers.get("Content-Encoding", "").lower()
    return _unpacked(body) if body and encoding in ("gzip", "x-gzip", "deflate") else bytes(body)


def _unpacked(body: bytearray) -> bytes:
    unpacker = zlib.decompressobj(_GZIP_OR_ZLIB)
    try:
        page = unpacker.decompress(body, PAGE_BYTES + 1)
    except zlib.error:
        raise httpx.DecodingError("damaged") from None
    if len(page) > PAGE_BYTES:
        raise TooLarge
    if not unpacker.eof:
        raise httpx.DecodingError("cut off")
    return page
