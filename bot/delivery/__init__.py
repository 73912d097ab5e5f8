"""Gets each post out once: choosing it, sending it, and finding out what became of it."""
