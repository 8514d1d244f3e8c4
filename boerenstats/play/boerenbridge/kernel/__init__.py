"""The compiled playouts behind the bots and the advisor. Importing a module here loads numba."""

from boerenstats.play.compiler import need_numba

need_numba()
