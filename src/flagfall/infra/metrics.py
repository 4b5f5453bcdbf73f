"""What the server counts, for Prometheus. Like a logger, any layer may write here. No label holds a name or an id."""

from prometheus_client import Counter, Gauge, Histogram

SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5)

HEALTHY = Gauge("flagfall_healthy", "1 while /healthz answers 200.")
MOVES = Counter("flagfall_moves", "Moves stored.")
COMMIT_SECONDS = Histogram("flagfall_commit_seconds", "How long each write transaction took.", buckets=SECONDS)
FAILED_COMMITS = Counter("flagfall_failed_commits", "Write transactions that the database did not take.")

CONNECTIONS = Gauge("flagfall_connections", "Open connections, sockets included.")
SOCKETS = Gauge("flagfall_sockets", "Open web sockets.")
REQUESTS = Counter("flagfall_requests", "Requests answered, refusals included.", ["method", "route", "status"])
REQUEST_SECONDS = Histogram("flagfall_request_seconds", "From a request to the start of its reply.", buckets=SECONDS)
LIMITS_MET = Counter("flagfall_limits_met", "Requests and connections that a limit turned away.", ["limit"])
LOOP_LAG_SECONDS = Histogram("flagfall_loop_lag_seconds", "How late the event loop ran a timer.", buckets=SECONDS)

NODE_SERVING = Gauge("flagfall_node_serving", "1 while this node is in touch with the club's database and other nodes.")
NODE_PEERS = Gauge("flagfall_node_peers", "Nodes that this one knows to be serving, itself included.")
NODE_ROOMS = Gauge("flagfall_node_rooms", "Games and arenas whose lease this node holds.")
