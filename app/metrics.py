"""What /metrics reports. No label names a repository or a person."""

from prometheus_client import Counter, Gauge, Histogram

DELIVERIES = Counter("scopegate_deliveries", "Webhook deliveries, by what became of them", ["result"])
JOBS = Counter("scopegate_jobs", "Jobs run, by kind and result", ["kind", "result"])
CHECKS = Counter("scopegate_checks", "Check runs posted, by verdict", ["verdict"])
API_CALLS = Counter("scopegate_github_requests", "Requests to GitHub's API")
TAKEOVERS = Counter("scopegate_takeovers", "Jobs taken over from a server that stopped")
JOB_SECONDS = Histogram(
    "scopegate_job_seconds", "Time in a worker", ["kind"], buckets=(0.1, 0.25, 0.5, 1, 2.5, 5, 15, 60, 300)
)
QUEUE_DEPTH = Gauge("scopegate_queue_depth", "Jobs that wait or run, on all servers")
LAST_SWEEP = Gauge("scopegate_last_sweep_timestamp_seconds", "When a sweep last finished")
