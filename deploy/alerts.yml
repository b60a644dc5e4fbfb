# Prometheus rules. Scrape every role's OPS_PORT under the job name "restat".
groups:
  - name: restat
    rules:
      - alert: RestatRoleDown
        expr: up{job="restat"} == 0
        for: 2m
        annotations:
          summary: A role does not answer.
      - alert: RestatNoLeader
        expr: absent(restat_leader)
        for: 1m
        annotations:
          summary: No scheduler leads, so nothing is flushed, scheduled or ended. Check Redis and the schedulers.
      - alert: RestatDiskLow
        expr: restat_disk_low == 1
        annotations:
          summary: The disk is nearly full. On a full disk, every renewal fails.
      - alert: RestatClicksWaiting
        expr: restat_lane_age_seconds{lane="click"} > 30
        for: 2m
        annotations:
          summary: Clicks wait past their timeout. Check the workers, throttling, and whether the queue is paused.
      - alert: RestatDutyFailing
        expr: restat_duty_state{state="failing"} == 1
        for: 2m
        annotations:
          summary: 'The duty {{ $labels.duty }} is failing. The console and restat doctor say why.'
      - alert: RestatBacklogHalfFull
        expr: restat_backlog_ratio > 0.5
        annotations:
          summary: Background work is held back, and clicks will be refused at 1.
      - alert: RestatUpstreamFailing
        expr: sum(rate(restat_jobs_total{result=~"upstream_down|bad_api_key"}[10m])) / sum(rate(restat_jobs_total[10m])) > 0.5
        for: 10m
        annotations:
          summary: Most calls to the game fail. Run restat doctor.
      - alert: RestatRowsSetAside
        expr: increase(restat_set_aside_rows_total[1h]) > 0
        annotations:
          summary: Rows could not be stored; a game patch may have changed them. See the console.
      - alert: RestatScheduleBehind
        expr: restat_lane_age_seconds{lane="background"} > 7 * 86400
        annotations:
          summary: The key is too slow for this many players.
