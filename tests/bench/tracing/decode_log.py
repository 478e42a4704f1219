"""What one would write in Python to profile Redisson's reentrant locks from a MONITOR log.

It follows holds, waits and lost leases, looks for a cycle at the end, and prints figures for each pattern.
"""
import json
import re
import sys
from collections import defaultdict

LINE = re.compile(r'(\d+\.\d+) \[\d+ (\S+)\] (.*)')
WORD = re.compile(r'"([^"\\]*(?:\\.[^"\\]*)*)"')
OWNER = re.compile(r'[0-9a-f-]{36}:\d+')
NUMBER = re.compile(r'\d+')


class Trace:
    def __init__(self) -> None:
        self.holders: dict[str, tuple[str, float]] = {}
        self.waiting: dict[str, tuple[str, float]] = {}
        self.hosts: dict[str, str] = {}
        self.holds: dict[str, list[float]] = defaultdict(list)
        self.waits: dict[str, list[float]] = defaultdict(list)
        self.lost = 0

    def script(self, time: float, address: str, call: list[str], commands: list[list[str]]) -> None:
        owner = next((word for word in call[3:] if OWNER.fullmatch(word)), None)
        if owner is None or not commands:
            return
        lock = call[3]
        self.hosts[owner[:36]] = address
        done = {command[0].lower(): command for command in commands if command[1] == lock}
        if 'hincrby' in done and done['hincrby'][3] == '1':
            if 'hexists' not in done:
                self.holders[lock] = (owner, time)
                self.waits[NUMBER.sub('*', lock)].append(time - self.waiting.pop(owner, (lock, time))[1])
        elif 'del' in done:
            if lock in self.holders:
                self.holds[NUMBER.sub('*', lock)].append(time - self.holders.pop(lock)[1])
        elif 'pttl' in done:
            self.waiting.setdefault(owner, (lock, time))
        elif 'pexpire' not in done and int(call[2]) > 1:
            self.lost += 1

    def deadlocked(self) -> list[str]:
        owners = []
        for first in self.waiting:
            owner, seen = first, set()
            while owner in self.waiting and owner not in seen:
                seen.add(owner)
                owner = self.holders.get(self.waiting[owner][0], ('', 0.0))[0]
            if owner == first:
                owners.append(first)
        return owners


def percentiles(times: list[float]) -> list[float]:
    times.sort()
    return [times[len(times) * share // 100] * 1000 for share in (50, 90, 99)] if times else []


def main() -> None:
    trace = Trace()
    call: tuple[float, str, list[str]] | None = None
    commands: list[list[str]] = []
    with open(sys.argv[1], encoding='ascii') as log:
        for line in log:
            parts = LINE.match(line)
            if parts is None:
                continue
            words = WORD.findall(parts[3])
            if parts[2] == 'lua':
                commands.append(words)
                continue
            if call is not None:
                trace.script(*call, commands)
            call = (float(parts[1]), parts[2], words) if words[0] in ('EVAL', 'EVALSHA') else None
            commands = []
    if call is not None:
        trace.script(*call, commands)
    patterns = [{'pattern': pattern, 'acquisitions': len(waits), 'wait_ms': percentiles(waits),
                 'hold_ms': percentiles(trace.holds[pattern])} for pattern, waits in trace.waits.items()]
    print(json.dumps({'patterns': patterns, 'deadlocked': trace.deadlocked(), 'leases_lost': trace.lost}))


if __name__ == '__main__':
    main()
