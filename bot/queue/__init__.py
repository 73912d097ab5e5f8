"""queue.db: the posts, their history and the schedule."""
