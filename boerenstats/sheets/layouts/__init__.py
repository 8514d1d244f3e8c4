"""The ways in which people lay a game out. Each module finds its own kind of table in a grid."""
