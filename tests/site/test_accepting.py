"""A crowd at the door is let in a few at a time, so that the threads that save moves get to run."""

import socket
from contextlib import ExitStack

from twisted.internet.protocol import Factory
from twisted.internet.testing import MemoryReactorClock

from yams_site.server.network import listen
from yams_site.server.protocols import ACCEPTS_AT_ONCE, SECONDS_BETWEEN_ACCEPTS, Port


def test_the_port_rests_after_a_full_batch_and_only_then():
    reactor, factory, accepted = MemoryReactorClock(), Factory(), []
    factory.buildProtocol = accepted.append
    with listen("127.0.0.1", 0) as listener, ExitStack() as crowd:
        port = Port(listener, factory, reactor)
        port.startListening()
        crowd.callback(port.socket.close)
        for _ in range(ACCEPTS_AT_ONCE + 1):
            crowd.enter_context(socket.create_connection(port.socket.getsockname()))
        port.doRead()
        assert (len(accepted), reactor.getReaders()) == (ACCEPTS_AT_ONCE, [])
        reactor.advance(SECONDS_BETWEEN_ACCEPTS)
        assert reactor.getReaders() == [port]
        port.doRead()
        assert (len(accepted), reactor.getReaders()) == (ACCEPTS_AT_ONCE + 1, [port])
