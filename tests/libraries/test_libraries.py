"""lockscope against the locks, caches and web sessions of real libraries. scripts/long/libraries runs it.

A driver takes the server's port, the name of a case, and a number of its own. It prints "trying", takes the case's
lock, prints "held", and keeps the lock until its input ends. So the first is the holder, and the second a waiter.
The case "data" stores what is no lock, and ends.
"""

import contextlib
import json
import os
import select
import socket
import subprocess
import time
from pathlib import Path

import pytest
import redis

SOURCES = Path(__file__).resolve().parent
BUILD = SOURCES.parent.parent / "build"
BUILT = BUILD / "libraries"
DRIVERS = {
    "python": [BUILT / "python/bin/python", SOURCES / "python/locks.py"],
    "python-old": [BUILT / "python-old/bin/python", SOURCES / "python/locks.py"],
    "python-data": [BUILT / "python/bin/python", SOURCES / "python/data.py"],
    "node": ["node", BUILT / "node/driver.js"],
    "go": [BUILT / "go-driver"],
    "java": ["java", "-cp", f"{BUILT}/java-new/classes:{BUILT}/java-new/jars/*", "Driver"],
    "java-old": ["java", "-cp", f"{BUILT}/java-old/classes:{BUILT}/java-old/jars/*", "Driver"],
    "php": ["php", SOURCES / "php/driver.php"],
}
# In seconds. Every lease is a minute or more, so a waiter that is prompt did not wait for an expiry.
STARTING, BLOCKED, PROMPT = 40, 1, 5

# The driver, its case, the key, and the library that is shown, with a "?" for a guess.
LOCKS = [
    ("python", "redis-py", "joblock:1", "Random token?"),
    ("python-old", "redis-py", "joblock:1", "redis-py"),
    ("python", "python-redis-lock", "lock:report", "python-redis-lock or similar?"),
    ("python-old", "python-redis-lock", "lock:report", "python-redis-lock or similar?"),
    ("python", "python-redis-lock-id", "lock:report", "Plain value?"),
    ("python", "dogpile", "_lockuser:42", "dogpile.cache"),
    ("python-old", "dogpile", "_lockuser:42", "dogpile.cache"),
    ("python", "pottery", "redlock:printer", "Redlock"),
    ("python-old", "pottery", "redlock:printer", "Redlock?"),
    ("node", "redlock", "locks:account:7", "Random token?"),
    ("node", "mutex", "mutex:mail", "redis-semaphore or similar?"),
    ("node", "mutex-prefix", "shop:mutex:mail", "redis-semaphore or similar?"),
    ("node", "semaphore", "semaphore:pool", "redis-semaphore or similar?"),
    ("go", "redsync", "distlock", "Random token?"),
    ("go", "redislock", "mylock", "Random token?"),
    ("go", "redislock-metadata", "mylock", "Random token?"),
    ("php", "session", "PHPREDIS_SESSION:ada_LOCK", "phpredis"),
    ("php", "session-prefix", "session:ada_LOCK", "phpredis or similar?"),
]
for java in ("java", "java-old"):
    LOCKS += [
        (java, "spin", "locks:7", "UUID token?"),
        (java, "pub-sub", "shop:locks:7", "UUID token?"),
        (java, "cache", "users~lock", "Spring cache"),
        (java, "shedlock", "job-lock:default:mail", "ShedLock"),
    ]


class Server:
    """A server of our own, and the programs that use it."""

    def __init__(self):
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.client = redis.Redis("127.0.0.1", self.port)
        self.url = f"redis://127.0.0.1:{self.port}"
        self.data = set()
        self.processes = []

    def start(self, driver, case):
        command = [*DRIVERS[driver], str(self.port), case, str(len(self.processes))]
        process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0)
        self.processes.append(process)
        assert next_line(process, STARTING) == "trying"
        return process

    def hold(self, driver, case):
        assert next_line(self.start(driver, case), STARTING) == "held"

    def locks(self):
        listed = json.loads(lockscope("list", "--json", "--url", self.url).stdout)
        return {lock["name"]: lock for lock in listed["locks"]}

    def release(self, name, owner):
        """The outcome, or None if the command was refused."""
        # A random token may start with a dash.
        as_owner = [f"--owner={owner}"] if owner else ["--owner", ""]
        answer = lockscope("release", name, *as_owner, "--reason", "test", "--yes", "--json", "--url", self.url).stdout
        return json.loads(answer or "{}").get("outcome")


def lockscope(*arguments):
    command = [BUILD / "release/bin/lockscope-cli", *arguments]
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, timeout=STARTING)


def next_line(process, seconds):
    """None if none comes in time, and empty if the process has ended."""
    is_ready = select.select([process.stdout], [], [], seconds)[0]
    return process.stdout.readline().decode().strip() if is_ready else None


def shown(locks):
    return {name: lock["library"] + "?" * lock["guess"] for name, lock in locks.items()}


def pid_of(client):
    with contextlib.suppress(redis.ConnectionError):
        return client.info("server")["process_id"]


@pytest.fixture(scope="module")
def server_with_data(tmp_path_factory):
    server = Server()
    program = os.environ.get("LOCKSCOPE_REDIS_SERVER", "redis-server")
    command = [program, "--bind", "127.0.0.1", "--port", str(server.port), "--save", "", "--loglevel", "warning"]
    with subprocess.Popen(command, cwd=tmp_path_factory.mktemp("server")) as process:
        try:
            deadline = time.monotonic() + STARTING
            while pid_of(server.client) != process.pid:
                assert process.poll() is None and time.monotonic() < deadline
                time.sleep(0.05)
            for driver in ("python-data", "node", "java", "java-old", "php"):
                before = server.client.dbsize()
                subprocess.run([*DRIVERS[driver], str(server.port), "data"], check=True, timeout=STARTING)
                assert server.client.dbsize() > before, driver
            server.data = set(server.client.keys())
            for key in server.data:
                if server.client.ttl(key) > 0:
                    server.client.expire(key, 3600)
            yield server
        finally:
            process.terminate()


@pytest.fixture
def server(server_with_data, tmp_path, monkeypatch):
    for folder in ("CONFIG", "DATA", "STATE", "CACHE"):
        monkeypatch.setenv(f"XDG_{folder}_HOME", str(tmp_path / folder))
    server = server_with_data
    yield server
    while server.processes:
        with server.processes.pop() as process:
            process.kill()
    keys = set(server.client.keys())
    for key in keys - server.data:
        server.client.delete(key)
    assert keys >= server.data


def check_hand_over(server, driver, case, name, library):
    server.hold(driver, case)
    waiter = server.start(driver, case)
    assert next_line(waiter, BLOCKED) is None

    locks = server.locks()
    assert shown(locks) == {name: library}
    assert next_line(waiter, 0) is None
    assert server.release(name, locks[name]["holders"][0]["owner"]) == "released"
    assert next_line(waiter, PROMPT) == "held"


def test_caches_and_sessions_are_neither_listed_nor_released(server):
    assert server.locks() == {}
    for key in server.data:
        assert server.release(key.decode(), "anyone") == "not-a-lock", key


@pytest.mark.parametrize("driver, case, name, library", LOCKS, ids=[f"{lock[0]}-{lock[1]}" for lock in LOCKS])
def test_a_release_lets_the_waiter_in(server, driver, case, name, library):
    check_hand_over(server, driver, case, name, library)


@pytest.mark.parametrize("driver", ["java", "java-old"])
def test_a_rule_finds_a_registry_of_any_name(server, driver):
    assert lockscope("rules", "add", "orders:*", "--library", "Spring Integration").returncode == 0
    check_hand_over(server, driver, "pub-sub-any-name", "orders:7", "Spring Integration")


def test_a_running_job_keeps_its_lock(server):
    server.hold("node", "bullmq")
    server.hold("node", "bullmq-prefix")
    locks = server.locks()
    assert shown(locks) == {"bull:mail:1:lock": "BullMQ", "{shop}:mail:1:lock": "Bull or BullMQ"}
    for name, lock in locks.items():
        assert server.release(name, lock["holders"][0]["owner"]) == "not-offered"
        assert server.client.exists(name)
