"""Posts to a Facebook Page through Chromium, as an admin would. Set-up and limits are in docs/facebook.md."""
