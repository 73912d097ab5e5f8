"""`bot web`: the review page. Views parse a request, call what the commands call, and show the result."""
