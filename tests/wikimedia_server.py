"""A server on loopback, laid out like dumps.wikimedia.org, that can be told to misbehave."""

import bz2
import gzip
import hashlib
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

EXPORTS = "/other/mediawiki_content_current"


class WikimediaServer:
    """Use it in a `with` block, and give `url` as the mirror.

    `faults` are met by the next GETs of dump files, one each: "cut" sends half of what is asked for,
    "corrupt" changes a byte, "busy" answers 429 with Retry-After, "closed" asks to wait for a day, and
    "whole" ignores a range.
    """

    def __init__(self):
        self.files, self.faults, self.requests = {}, [], []
        self._http = ThreadingHTTPServer(("127.0.0.1", 0), type("Handler", (_Handler,), {"site": self}))
        self.url = f"http://127.0.0.1:{self._http.server_port}"

    def __enter__(self):
        threading.Thread(target=self._http.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._http.shutdown()
        self._http.server_close()

    def add_export(self, wiki, date, *parts, finished=True):
        """Each part is a dump's XML, as bytes."""
        folder, sums = f"{EXPORTS}/{wiki}/{date}/xml/bzip2", []
        for number, xml in enumerate(parts):
            name = f"{wiki}-{date}-p{1000 * number + 1}p{1000 * number + 1000}.xml.bz2"
            self.files[f"{folder}/{name}"] = content = bz2.compress(xml)
            sums.append(f"{hashlib.sha256(content).hexdigest()}  {name}\n")
        if finished:
            self.files[f"{folder}/SHA256SUMS"] = "".join(sums).encode()
        index = f"{EXPORTS}/{wiki}/"
        self.files[index] = self.files.get(index, b"") + f'<a href="{date}/">{date}/</a>\n'.encode()

    def add_langlinks(self, wiki, sql):
        self.files[f"/{wiki}/latest/{wiki}-latest-langlinks.sql.gz"] = gzip.compress(sql.encode())

    @property
    def downloads(self):
        """The headers of each GET of a dump file."""
        return [
            headers for method, path, headers in self.requests if method == "GET" and path.endswith(".bz2")
        ]


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.site.requests.append((self.command, self.path, self.headers))
        is_download = self.command == "GET" and self.path.endswith(".bz2")
        fault = self.site.faults.pop(0) if is_download and self.site.faults else ""
        if not self.headers["User-Agent"].startswith("costar/"):
            return self._answer(403)
        if self.path not in self.site.files:
            return self._answer(404)
        if fault in ("busy", "closed"):
            return self._answer(429, **{"Retry-After": "1" if fault == "busy" else "86400"})
        content = self.site.files[self.path]
        start = 0 if fault == "whole" else int(self.headers.get("Range", "bytes=0-")[6:-1])
        if start >= len(content):
            return self._answer(416)
        body = content[start:-1] + bytes([content[-1] ^ (fault == "corrupt")])
        self._answer(206 if start else 200, len(body))
        if self.command == "GET":
            self.wfile.write(body[: len(body) // 2] if fault == "cut" else body)
        return None

    do_HEAD = do_GET

    def _answer(self, status, length=0, **headers):
        self.send_response(status)
        for name, value in {"Content-Length": length, **headers}.items():
            self.send_header(name, str(value))
        self.end_headers()

    def log_message(self, *_):
        pass
