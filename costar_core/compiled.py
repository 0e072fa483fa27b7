"""Compiling loops with numba."""

from collections.abc import Callable
from typing import Any

import numba


def compiled(function: Callable[..., Any]) -> Any:
    """Compiles on the first call, and keeps the machine code beside the source or in the user's cache."""
    options: dict[str, Any] = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}
    try:
        return numba.njit(function, cache=True, **options)
    except RuntimeError:  # numba found no folder that it can write to
        return numba.njit(function, **options)
