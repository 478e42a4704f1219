"""What an engineer would write to list Redisson's locks and string locks: the peer of the listing benchmark.

It takes a Redis URL from REDIS_URL, and prints how many locks it found. With --names-only it makes a bare pass of SCAN
instead, and prints how many keys there are.
"""

import os
import re
import sys
from collections.abc import Iterator

import redis

OWNER = re.compile(rb"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}:-?\d+(:write)?")
TOKEN = re.compile(rb"[0-9a-f]{32}")


def pages(server: "redis.Redis[bytes]", key_type: str | None, match: str | None = None) -> Iterator[list[bytes]]:
    cursor = 0
    while True:
        cursor, names = server.scan(cursor, match, count=1000, _type=key_type)
        yield names
        if cursor == 0:
            return


def count_locks(server: "redis.Redis[bytes]") -> int:
    locks: dict[bytes, tuple[int, dict[bytes, bytes]]] = {}
    for names in pages(server, "hash"):
        pipeline = server.pipeline(transaction=False)
        for name in names:
            pipeline.pttl(name)
            pipeline.hgetall(name)
        replies = pipeline.execute()
        for name, ttl, fields in zip(names, replies[0::2], replies[1::2]):
            if any(OWNER.fullmatch(field) for field in fields):
                locks[name] = (ttl, fields)
    return len(locks)


def count_string_locks(server: "redis.Redis[bytes]") -> int:
    locks: dict[bytes, tuple[int, bytes]] = {}
    for names in pages(server, "string", "*[Ll][Oo][Cc][Kk]*"):
        pipeline = server.pipeline(transaction=False)
        for name in names:
            pipeline.pttl(name)
            pipeline.get(name)
        replies = pipeline.execute()
        for name, ttl, value in zip(names, replies[0::2], replies[1::2]):
            if value and TOKEN.fullmatch(value):
                locks[name] = (ttl, value)
    return len(locks)


def main() -> None:
    server = redis.Redis.from_url(os.environ["REDIS_URL"])
    if "--names-only" in sys.argv:
        print(sum(len(names) for names in pages(server, None)))
    else:
        print(count_locks(server) + count_string_locks(server))


if __name__ == "__main__":
    main()
