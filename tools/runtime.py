"""Add Pyodide, PyScript, the Python packs and their loader to a site."""

import json
import re
from dataclasses import dataclass

from tools.archives import XZ, deflated, marshalled, xz_compressed, zipped
from tools.bundle import bundle
from tools.bytecode import PYODIDE
from tools.fetch import NODE_MODULES
from tools.packs import ON_DEMAND, python_packs
from tools.site import Site
from tools.workspace import STATIC, cached, digest

PYSCRIPT = NODE_MODULES / "@pyscript" / "core"
ZXING = NODE_MODULES / "zxing-wasm" / "dist" / "reader" / "zxing_reader.wasm"


@dataclass(frozen=True)
class Runtime:
    """Addresses from the site's root."""

    loader: str
    pyscript: list[str]
    modules: tuple[str, ...]
    """Every JavaScript module that a start needs."""
    binaries: tuple[str, ...]
    """The WebAssembly and the packs that a start needs, the WebAssembly first."""
    unpack: str
    snapshot_worker: str


def add_runtime(site: Site) -> Runtime:
    prelude = (STATIC / "js/boot/no-stack-switching.js").read_bytes()
    glue = prelude + (PYODIDE / "pyodide.asm.mjs").read_bytes()
    wasm = (PYODIDE / "pyodide.asm.wasm").read_bytes()
    unpack = bundle("js/boot/unpack.js", "--alias:stream/web=./static/js/boot/web-streams.js")
    launcher = bundle(
        "js/boot/pyodide-loader.js",
        *("--format=esm", "--external:node:*", "--external:ws"),
        "--inject:static/js/boot/pyodide-hooks.js",
    )
    addresses = {
        "wasm": _add_binary(site, "pyodide.wasm", wasm, wasm),
        "unpack": site.asset("unpack.js", unpack),
        # Not every host knows that .mjs is JavaScript.
        "glue": site.asset("pyodide.js", glue),
        "launcher": site.asset("launcher.js", launcher),
        "scanner": _add_scanner(site),
        "pasting": site.asset("pasting.js", bundle("js/books/pasting.js", "--format=esm")),
    }
    packs = python_packs()
    for name, files in packs.items():
        # Python can start only from a zip. The importer for the other packs is inside that zip.
        content = zipped(files) if name == "stdlib" else marshalled(files)
        addresses[name] = _add_binary(site, f"{name}.pack", deflated(content), content)
    app_packs = [name for name in packs if name not in ("stdlib", *ON_DEMAND)]
    lock = json.loads((PYODIDE / "pyodide-lock.json").read_bytes())
    script = bundle(
        "js/boot/python.js",
        "--format=esm",
        FILES={name: _file_info(site, address) for name, address in addresses.items()},
        APP_PACKS=app_packs,
        ON_DEMAND=ON_DEMAND,
        PYODIDE_LOCK={"info": lock["info"], "packages": {}},
        PYODIDE_VERSION=json.loads((PYODIDE / "package.json").read_bytes())["version"],
    )
    loader = site.asset("python.js", script)
    pyscript = _add_pyscript(site)
    worker = bundle("js/boot/snapshot-worker.js", "--format=esm", LOADER=f"../{loader}")
    return Runtime(
        loader,
        pyscript,
        modules=(loader, addresses["launcher"], addresses["glue"], *pyscript),
        binaries=tuple(addresses[name] for name in ("wasm", "stdlib", *app_packs)),
        unpack=addresses["unpack"],
        snapshot_worker=site.asset("snapshot.js", worker),
    )


def _add_scanner(site: Site) -> str:
    wasm = ZXING.read_bytes()
    wasm_address = _add_binary(site, "zxing.wasm", wasm, wasm)
    worker = bundle("js/scanner/worker.js", WASM=f"../{wasm_address}")
    reader = site.asset("scanner_worker.js", worker)
    return site.asset(
        "scanner.js", bundle("js/scanner/scanner.js", "--format=esm", READER=f"../{reader}")
    )


def _add_binary(site: Site, name: str, plain: bytes, content: bytes) -> str:
    """Adds `plain`, and an xz copy of `content` for first visits and the service worker."""
    address = site.asset(name, plain)
    key = digest(content, repr(XZ).encode())
    site.files[f"{address}.xz"] = cached(name, key, lambda: xz_compressed(content))
    return address


def _file_info(site: Site, address: str) -> dict[str, str | int]:
    sizes = {"size": site.files[address], "xzSize": site.files.get(f"{address}.xz")}
    return {"path": address.removeprefix("assets/")} | {
        key: len(content) for key, content in sizes.items() if content
    }


def _add_pyscript(site: Site) -> list[str]:
    """Adds PyScript's entry point, its one chunk, and its error plugin, which always loads."""
    dist = PYSCRIPT / "dist"
    [plugin] = dist.glob("error-*.js")
    files = {
        path.name: re.sub(rb"//# sourceMappingURL=\S+\s*$", b"", path.read_bytes())
        for path in (dist / "core.js", *dist.glob("core-*.js"), plugin)
    }
    # If the plugin is imported up front, failing to fetch it is an error and not a silent hang.
    files["core.js"] += f'import"./{plugin.name}";'.encode()
    folder = site.asset_folder("pyscript", files)
    return [f"{folder}/{name}" for name in files]
