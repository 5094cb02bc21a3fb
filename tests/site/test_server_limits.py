import contextlib
import socket
import sys
import time
import zlib
from pathlib import Path

import psutil
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.support.programs import wait_until
from tests.support.site import Site
from tests.support.visitor import Visitor
from yams_site.server.frames import BOUNDS_INFLATION

LIMIT = 512 * 1024
HANDSHAKE = (
    b"GET /probe/ HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n"
)


@pytest.fixture(scope="module")
def probe(prepare):
    program = [sys.executable, Path(__file__).with_name("socket_probe.py")]
    with prepare(Site(program=program)) as site:
        yield site
        assert "Traceback" not in site.log()


def dial(site):
    return socket.create_connection(("127.0.0.1", site.port), timeout=30)


def bare_websocket(site):
    connection = dial(site)
    connection.sendall(HANDSHAKE)
    assert connection.recv(4096).startswith(b"HTTP/1.1 101")
    return connection


def frame(payload, first=0x81, mask=b"mask"):
    size = (
        bytes([0x80 | len(payload)]) if len(payload) < 126 else b"\xfe" + len(payload).to_bytes(2)
    )
    return bytes([first]) + size + mask + bytes(b ^ mask[n % 4] for n, b in enumerate(payload))


def deflated(payload):
    packer = zlib.compressobj(wbits=-15)
    return (packer.compress(payload) + packer.flush(zlib.Z_SYNC_FLUSH))[:-4]


def bytes_until_closed(connection):
    received = 0
    with contextlib.suppress(ConnectionResetError):
        while data := connection.recv(1 << 20):
            received += len(data)
    return received


def is_connected(site, connection):
    port = connection.getsockname()[1]
    links = psutil.Process(site.process.pid).net_connections("tcp")
    return any(link.raddr and link.raddr.port == port for link in links)


@pytest.mark.parametrize("expect", [b"", b"Expect: 100-continue\r\n"])
def test_a_large_request_is_refused_before_its_body_is_sent(probe, expect):
    with dial(probe) as connection:
        connection.sendall(b"POST / HTTP/1.1\r\nContent-Length: %d\r\n%s\r\n" % (LIMIT + 1, expect))
        answer = connection.recv(4096)
    assert answer.startswith(b"HTTP/1.1 413")
    assert b"The limit is 512 KB" in answer


def test_a_client_that_sends_its_large_body_anyway_still_reads_the_refusal(probe):
    assert Visitor(probe.url).post("/", data=bytes(8 * LIMIT)).status_code == 413


def test_a_chunked_request_is_refused_as_it_passes_the_limit(probe):
    assert Visitor(probe.url).post("/", data=iter([bytes(1024)] * 513)).status_code == 413


@pytest.mark.parametrize("chunked", [False, True])
def test_a_request_at_the_limit_reaches_the_site(probe, chunked):
    body = iter([bytes(LIMIT)]) if chunked else bytes(LIMIT)
    assert Visitor(probe.url).post("/healthz", data=body).status_code == 200


@pytest.mark.parametrize("compression", ["deflate", None])
def test_a_client_may_send_16_kb_and_no_more_though_the_server_may(probe, compression):
    address = f"ws://127.0.0.1:{probe.port}/probe/"
    with connect(address, proxy=None, compression=compression) as websocket:
        websocket.send("large")
        assert len(websocket.recv(30)) == 200_000
        websocket.send("x" * 16384)
        assert websocket.recv(30) == "16384"
        websocket.send("x" * 16385)
        with pytest.raises(ConnectionClosed) as closed:
            websocket.recv(30)
    assert closed.value.rcvd.code == 1009


def test_a_browser_gets_long_messages_compressed_and_each_by_itself(probe):
    offer = b"\r\nSec-WebSocket-Extensions: permessage-deflate; client_max_window_bits\r\n\r\n"
    with dial(probe) as connection, connection.makefile("rb") as answers:
        connection.sendall(HANDSHAKE.rstrip() + offer)
        # An autobahn that cannot bound what a message inflates to must turn the offer down.
        assert (b"permessage-deflate" in connection.recv(4096)) == BOUNDS_INFLATION
        for _ in range(2 if BOUNDS_INFLATION else 0):
            connection.sendall(frame(b"large"))
            assert answers.read(2) == b"\xc1\x7e"
            packed = answers.read(int.from_bytes(answers.read(2)))
            assert zlib.decompressobj(-15).decompress(packed) == b"x" * 200_000


@pytest.mark.parametrize("compression", ["deflate", None])
def test_messages_of_every_kind_of_length_and_letter_follow_each_other(probe, compression):
    texts = ["a move", "a move", "é" * 40, "a move" * 20, "x" * 125, "x" * 126, "a move" * 900]
    with connect(f"ws://127.0.0.1:{probe.port}/probe/", proxy=None, compression=compression) as ws:
        for text in texts * 2:
            ws.send(text)
            assert ws.recv(30) == str(len(text))


@pytest.mark.parametrize(
    ("pieces", "answer"),
    [
        ([frame(b"abc")[:4], frame(b"abc")[4:]], b"\x81\x013"),
        ([frame(b"ab", 0x01), frame(b"cde", 0x80)], b"\x81\x015"),
        # The second piece of one message looks like a whole frame.
        ([frame(b"x" * 9, mask=bytes(4))[:6], frame(b"abc")], 1007),
        ([frame(b"ab", 0x01), frame(b"cde")], 1002),
        ([frame(b"\xff\xfe")], 1007),
        ([frame(deflated(b"abc"), 0xC1)], 1002),  # no compression was agreed
        ([b"\x81\x07unmasks"], 1002),
    ],
)
def test_a_short_frame_is_held_to_the_protocol(probe, pieces, answer):
    with bare_websocket(probe) as connection:
        for piece in pieces:
            connection.sendall(piece)
            time.sleep(0.1)
        heard = connection.recv(4096)
    assert (int.from_bytes(heard[2:4]) if heard[0] == 0x88 else heard) == answer


def test_a_socket_that_stops_reading_is_dropped(probe):
    with bare_websocket(probe) as connection:
        connection.sendall(frame(b"flood"))
        wait_until(lambda: "flood sent" in probe.log(), "100 MB to be sent", 30)
        assert bytes_until_closed(connection) < 20_000_000


@pytest.mark.slow
def test_a_client_that_asks_for_pages_and_reads_none_is_dropped(probe):
    page = Visitor(probe.url).open("/admin/login/")
    path = next(e["href"] for e in page.having("href") if "/admin/css/base." in e["href"])
    with dial(probe) as connection:
        connection.sendall(f"GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode() * 700)
        connection.recv(1)
        wait_until(lambda: not is_connected(probe, connection), "the client to be dropped", 50)
        assert bytes_until_closed(connection) < 700 * 20_000


@pytest.mark.slow
def test_a_socket_that_outruns_its_handler_is_made_to_wait(probe):
    with bare_websocket(probe) as connection:
        connection.sendall(frame(b"stall"))
        connection.settimeout(1)
        with pytest.raises(TimeoutError):  # noqa: PT012
            for _ in range(4000):
                connection.sendall(frame(b"x" * 16_000))


def test_a_burst_of_messages_is_answered_in_full_and_in_order(probe):
    with connect(f"ws://127.0.0.1:{probe.port}/probe/", proxy=None, max_queue=None) as websocket:
        for size in range(1, 600):
            websocket.send("x" * size)
        assert [int(websocket.recv(30)) for _ in range(599)] == list(range(1, 600))


@pytest.mark.parametrize(
    "request_bytes",
    [
        b"\x16\x03\x01 hello in TLS\r\n\r\n",
        b"GET /\xff HTTP/1.1\r\nHost: localhost\r\n\r\n",
        b"GET /%00%ff%0a HTTP/1.1\r\nHost: localhost\r\n\r\n",
        b"GET / HTTP/1.1\r\nHost: not a name\r\n\r\n",
        b"GET / HTTP/1.1\r\nCookie: " + b"x" * 16_380 + b"\r\n\r\n",
        b"POST /theme/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: 1\r\n"
        b"Cookie: csrftoken=" + b"a" * 32 + b"\r\nContent-Type: multipart/form-data\r\n\r\nx",
    ],
    ids=["tls", "byte", "escapes", "host", "header", "multipart"],
)
def test_a_malformed_request_is_the_clients_fault(probe, request_bytes):
    with dial(probe) as connection:
        connection.sendall(request_bytes)
        answer = connection.recv(4096)
    assert answer == b"" or answer.split()[1] in (b"400", b"404")
