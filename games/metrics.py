"""What a serving process counts, for Prometheus. `addiction serve --metrics-port` shows it."""

from prometheus_client import Counter, Gauge, Histogram

_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5)

actions = Counter("addiction_actions", "Actions that the writer judged.", ["outcome"])
commit_seconds = Histogram("addiction_commit_seconds", "Group commits.", buckets=_SECONDS)
request_seconds = Histogram(
    "addiction_request_seconds", "HTTP requests.", ["route", "status"], buckets=_SECONDS
)
loop_lag_seconds = Histogram(
    "addiction_loop_lag_seconds", "How late the event loop runs.", buckets=_SECONDS
)
open_sockets = Gauge("addiction_open_sockets", "Open sockets.")
limits_hit = Counter("addiction_limits_hit", "Refusals at a limit.", ["limit"])
