"""CPython keeps frames in blocks of 16 KB, and maps and unmaps one whenever a call crosses an edge.

A frame too large for that gets a block of twice its size, whose other half holds all later calls.
"""


def with_room(function, **arguments):
    return function(**arguments)


with_room.__code__ = with_room.__code__.replace(co_stacksize=2**16)
