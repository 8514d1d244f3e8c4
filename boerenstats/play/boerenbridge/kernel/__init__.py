"""The compiled playouts behind the bots and the advisor. Importing a module here loads numba."""
