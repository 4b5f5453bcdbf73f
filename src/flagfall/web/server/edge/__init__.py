"""What stands between the network and the routes: limits, proxies, and keeping count."""
