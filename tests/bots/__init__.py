# Before any test imports NumPy, so that BLAS runs on one thread as it does on the site.
import games.bots  # noqa: F401
