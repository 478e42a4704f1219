# Prometheus alert rules for `lockscope-cli watch --listen`. See docs/monitoring.md.
groups:
  - name: lockscope
    rules:
      # lockscope has already waited before it calls a lock stuck, so these two fire at once.
      - alert: RedisLockStuck
        expr: lockscope_problem{problem!="lost"} == 1
        labels:
          severity: critical
        annotations:
          summary: "The lock {{ $labels.name }} is stuck on {{ $labels.server }}: {{ $labels.problem }}"
          description: Run `lockscope-cli show` on it for its holder and what to do.

      - alert: RedisLockLost
        expr: lockscope_problem{problem="lost"} == 1
        labels:
          severity: critical
        annotations:
          summary: "{{ $labels.server }} lost the lock {{ $labels.name }}, whose holder may still be working"

      - alert: RedisLocksNotSeen
        expr: lockscope_up == 0
        for: 2m
        labels:
          severity: critical
        annotations:
          summary: "lockscope cannot see all of {{ $labels.server }}, so no stuck lock there raises an alert"

      - alert: RedisLocksPartlySeen
        expr: lockscope_sees_all == 0
        for: 30m
        labels:
          severity: warning
        annotations:
          summary: "Some locks or waiters of {{ $labels.server }} are hidden from lockscope, whose log says why"

      - alert: LockscopeDown
        expr: up{job="lockscope"} == 0 or time() - lockscope_check_timestamp_seconds{job="lockscope"} > 60
        for: 2m
        labels:
          severity: critical
        annotations:
          summary: "lockscope at {{ $labels.instance }} does not answer, or has stopped looking"

      - alert: LockscopeNotRecording
        expr: lockscope_recording_up == 0
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: "The recording of {{ $labels.server }} cannot be written. The disk may be full"
