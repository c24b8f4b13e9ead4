"""Read and write archives whose bytes depend only on their contents."""

import gzip
import io
import zipfile

from tools.workspace import Files


def unzip(archive: bytes) -> Files:
    with zipfile.ZipFile(io.BytesIO(archive)) as source:
        return {name: source.read(name) for name in source.namelist() if not name.endswith("/")}


def zipped(files: Files) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name in sorted(files):
            entry = zipfile.ZipInfo(name)  # Dated 1980, and stored.
            entry.create_system = 3  # Otherwise it differs on Windows.
            archive.writestr(entry, files[name])
    return buffer.getvalue()


def packed(files: Files) -> bytes:
    """A stored zip inside gzip: small on any host, and inflated by the browser, not by Python."""
    buffer = io.BytesIO()
    with gzip.GzipFile(fileobj=buffer, mode="wb", mtime=0) as compressor:
        compressor.write(zipped(files))
    return buffer.getvalue()
