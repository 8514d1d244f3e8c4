"""A club's seasons and tournaments, as their users see them."""
