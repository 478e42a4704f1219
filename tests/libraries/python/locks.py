"""Takes a lock of a Python library. test_libraries.py describes the arguments and the output."""

import sys
from collections.abc import Callable

import pottery
import redis
import redis_lock
from dogpile.cache import make_region

port = int(sys.argv[1])
client = redis.Redis("127.0.0.1", port, socket_timeout=None)


def hold() -> None:
    print("held", flush=True)
    sys.stdin.read()


def take(acquire: Callable[[], object]) -> None:
    if acquire():
        hold()


def fill_dogpile() -> None:
    arguments = {"host": "127.0.0.1", "port": port, "distributed_lock": True, "thread_local_lock": False}
    make_region().configure("dogpile.cache.redis", arguments=arguments).get_or_create("user:42", hold)


# pottery 1 counts its lease in milliseconds, and later versions in seconds.
cases: dict[str, Callable[[], None]] = {
    "redis-py": lambda: take(client.lock("joblock:1").acquire),
    "python-redis-lock": lambda: take(redis_lock.Lock(client, "report").acquire),
    "python-redis-lock-id": lambda: take(redis_lock.Lock(client, "report", id=f"worker-{sys.argv[3]}").acquire),
    "dogpile": fill_dogpile,
    "pottery": lambda: take(pottery.Redlock(key="printer", masters={client}, auto_release_time=60_000).acquire),
}
print("trying", flush=True)
cases[sys.argv[2]]()
