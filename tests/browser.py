"""Real pages in Chromium, on loopback."""
