"""The job service, which runs heavy work off the event loop. Each feature declares its own kinds of job."""
