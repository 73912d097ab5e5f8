"""The queue, the schedule, the destinations and the command line."""
