"""`bot run`: it decides when, and leaves posting, refilling and alerting to child processes."""
