"""Put the whole site together."""

import html
import json
import re
import tomllib

from tools.bundle import FOR_OLD_BROWSERS, bundle
from tools.emblems import emblem_names, emblem_styles
from tools.fetch import node
from tools.licences import licences
from tools.prerender import prerender
from tools.runtime import Runtime, add_runtime
from tools.site import BUILD_MARK, Site, fill, integrity
from tools.widgets import add_widgets
from tools.workspace import ROOT, STATIC, Files, digest, digest_files

ASSET_NAME = r"assets/\w+-\w{12}\.js"


def assemble(home: str = "") -> Files:
    node()  # This fails at once if Node.js is missing.
    site = Site(home)
    runtime = add_runtime(site)
    prerendered = prerender()

    # Files with stable addresses. Whatever is added here is versioned and kept offline too.
    site.page("index.html", _index(site, runtime, prerendered["front"]))
    add_widgets(site, runtime, prerendered)
    site.page("manifest.webmanifest", _manifest(site))
    site.page("licences.txt", licences())

    build = digest_files(site.files)
    # Only the app's page carries the whole site's version, so an update leaves the others alone.
    page_builds = {
        name: digest(page) for name, page in site.files.items() if name.endswith(".html")
    }
    page_builds["index.html"] = build
    for address, mark in page_builds.items():
        site.page(address, site.files[address].replace(BUILD_MARK.encode(), mark.encode()))
    # The service worker downloads a file's xz copy if it has one, so that copy's hash is listed.
    hashes = {
        address: integrity(site.files.get(f"{address}.xz", content))
        for address, content in sorted(site.files.items())
        if not address.endswith(".xz")
    }
    worker = bundle(
        "js/sw.js",
        EMBED_NAMES=re.findall(ASSET_NAME, site.files["embed.js"].decode()),
        ASSET_NAME=ASSET_NAME,
        HASHES=hashes,
        HOME=home,
        PAGE_BUILDS=page_builds,
        UNPACK=runtime.unpack,
    )
    site.page("sw.js", worker)
    return site.files


def _index(site: Site, runtime: Runtime, front: str) -> bytes:
    css = site.asset("app.css", bundle("css/app.css"))
    sortable = site.asset("sortable.js", bundle("js/dom/sortable.js", "--format=esm"))
    early = site.asset("early.js", bundle("js/boot/early.js", SORTABLE=sortable))
    xz_copies = (f"{address}.xz" for address in runtime.binaries)
    at_start = (css, early, *runtime.modules, runtime.unpack, *xz_copies)
    # The start script, the settings and main.py are inline. That saves requests, and lets the page
    # say why any other file failed to arrive.
    start = bundle(
        "js/boot/start.js",
        *FOR_OLD_BROWSERS,
        LOADER=runtime.loader,
        MODULES=runtime.modules,
        EMBLEMS=site.asset("emblems.css", emblem_styles(emblem_names())),
        PYSCRIPT=runtime.pyscript,
        SNAPSHOT_WORKER=runtime.snapshot_worker,
        WASM=runtime.binaries[0],
        AT_START={address: len(site.files[address]) for address in at_start},
    ).strip()
    config = tomllib.loads((ROOT / "pyscript.toml").read_text("utf-8"))
    page = fill(
        (ROOT / "index.html").read_text("utf-8"),
        build=BUILD_MARK,
        css=css,
        early=early,
        icon=_add_icon(site, "icons/icon.svg"),
        touch_icon=_add_icon(site, "icons/icon-180.png"),
        config=html.escape(json.dumps(config | {"interpreter": runtime.loader})),
        main=(ROOT / "pyapp" / "main.py").read_text("utf-8"),
        start=start.decode(),
        start_hash=integrity(start),
    )
    return page.replace("<!--front-->", front).encode()


def _manifest(site: Site) -> bytes:
    manifest = json.loads((STATIC / "manifest.webmanifest").read_bytes())
    manifest["start_url"] += site.home
    for icon in manifest["icons"]:
        icon["src"] = _add_icon(site, icon["src"])
    return json.dumps(manifest).encode()


def _add_icon(site: Site, path: str) -> str:
    return site.asset(path, (STATIC / path).read_bytes())
