"""Ask an OpenAI-compatible endpoint, and keep its answers so that nothing is paid for twice."""

import json
import os
import sqlite3
from contextlib import closing
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import requests
from requests.adapters import HTTPAdapter
from urllib3 import Retry

from rals_cli.errors import RalsError

KEY_VARIABLE = "OPENAI_API_KEY"
# The waits are 0, 1, 2, 4 and 8 seconds, or what the server asks for in Retry-After.
RETRY = Retry(
    total=5,
    backoff_factor=0.5,
    status_forcelist=(408, 409, 429, 500, 502, 503, 504),
    allowed_methods=None,
    raise_on_status=False,
)
_REMEDIES = {
    401: f"set {KEY_VARIABLE} to a valid key",
    403: f"check that the key in {KEY_VARIABLE} may use this model",
    404: "check --model, and that --base-url ends as the server documents, often in /v1",
}
_RESUME = "run the command again to go on from here"


@dataclass(frozen=True, slots=True)
class Endpoint:
    base_url: str
    model: str
    max_tokens: int
    timeout: float
    cache: Path

    def __post_init__(self) -> None:
        # Checked here because messages name the address, and `requests` would quote a malformed key.
        try:
            parts = urlsplit(self.base_url)
        except ValueError:
            parts = urlsplit("")
        if parts.scheme not in ("http", "https") or not parts.hostname or parts.query or "@" in parts.netloc:
            raise RalsError(f"give --base-url as http(s)://HOST/PATH, and any key in {KEY_VARIABLE}")
        if not (_key().isascii() and _key().isprintable()):
            raise RalsError(f"{KEY_VARIABLE} holds characters that no key has; copy it again")

    def ask(self, prompt: str) -> str:
        """The model's answer, which is empty if the reply held none."""
        request = {
            "model": self.model,
            "messages": [{"role": "user", "content": prompt}],
            "temperature": 0,
            "max_tokens": self.max_tokens,
        }
        url = f"{self.base_url.rstrip('/')}/chat/completions"
        digest = sha256(json.dumps([url, request]).encode()).hexdigest()
        self.cache.parent.mkdir(parents=True, exist_ok=True)
        try:
            with closing(sqlite3.connect(self.cache)) as cache, cache:
                cache.execute("CREATE TABLE IF NOT EXISTS answers (request TEXT PRIMARY KEY, answer TEXT)")
                if known := cache.execute(
                    "SELECT answer FROM answers WHERE request = ?", [digest]
                ).fetchone():
                    return str(json.loads(known[0]))
                if answer := _content(self._post(url, request)):
                    cache.execute("REPLACE INTO answers VALUES (?, ?)", [digest, json.dumps(answer)])
                return answer
        except sqlite3.Error as error:
            raise RalsError(
                f"{self.cache}: cannot use the cache ({error}); name another with -O cache=FILE"
            ) from None

    def _post(self, url: str, request: dict[str, Any]) -> requests.Response:
        with requests.Session() as session:
            session.mount(f"{urlsplit(url).scheme}://", HTTPAdapter(max_retries=RETRY))
            try:
                # A redirect would send the text somewhere that the user did not name.
                reply = session.post(
                    url, json=request, auth=_authorise, timeout=self.timeout, allow_redirects=False
                )
            except requests.RequestException as error:
                raise RalsError(
                    f"{url}: no answer ({type(error).__name__}); check the server, and {_RESUME}"
                ) from None
        if reply.status_code != 200:
            remedy = (
                _RESUME if reply.status_code in RETRY.status_forcelist else "check --base-url and --model"
            )
            said = " ".join(_without_key(reply.text).split())[:200]
            raise RalsError(
                f"{url}: HTTP {reply.status_code} ({said}); {_REMEDIES.get(reply.status_code, remedy)}"
            )
        return reply


def _key() -> str:
    return os.environ.get(KEY_VARIABLE, "").strip()


def _authorise(request: requests.PreparedRequest) -> requests.PreparedRequest:
    if _key():
        request.headers["Authorization"] = f"Bearer {_key()}"
    return request


def _without_key(text: str) -> str:
    """Some servers repeat a key that they refuse."""
    return text.replace(_key(), "[key]") if _key() else text


def _content(reply: requests.Response) -> str:
    try:
        content = reply.json()["choices"][0]["message"]["content"]
    except (ValueError, LookupError, TypeError):
        return ""
    return content if isinstance(content, str) else ""
