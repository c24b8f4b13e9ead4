"""Read and write archives whose bytes depend only on their contents."""

import io
import lzma
import marshal
import zipfile
import zlib

from tools.workspace import Files

# The browser's xz decoder supports this size of dictionary, and CRC32 as the checksum.
XZ = {"id": lzma.FILTER_LZMA2, "preset": 9 | lzma.PRESET_EXTREME, "dict_size": 1 << 24, "pb": 0}


def unzip(archive: bytes) -> Files:
    with zipfile.ZipFile(io.BytesIO(archive)) as source:
        return {name: source.read(name) for name in source.namelist() if not name.endswith("/")}


def zipped(files: Files, compression: int = zipfile.ZIP_STORED) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name in sorted(files):
            entry = zipfile.ZipInfo(name)  # Its date is the default, 1980.
            entry.create_system = 3  # Otherwise it differs on Windows.
            archive.writestr(entry, files[name], compression)
    return buffer.getvalue()


def marshalled(files: Files) -> bytes:
    """Packs files for tools/startup/packs.py. Every Python writes marshal's version 2 alike."""
    return marshal.dumps(dict(sorted(files.items())), 2)


def deflated(content: bytes) -> bytes:
    """Uses zlib, because some hosts serve gzip as an encoding, which the browser would inflate."""
    return zlib.compress(content, 9)


def xz_compressed(content: bytes) -> bytes:
    return lzma.compress(content, check=lzma.CHECK_CRC32, filters=[XZ])
