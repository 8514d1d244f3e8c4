"""The duel with Tharindu."""
