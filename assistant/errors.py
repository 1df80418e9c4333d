"""The one error that Emendo raises on purpose."""


class EmendoError(Exception):
    """Something could not be done. The message is one line for the writer, and names the cause."""


def cause(error: BaseException) -> str:
    """An exception as a phrase: "no space left on device"."""
    if isinstance(error, OSError) and error.strerror:
        return error.strerror[0].lower() + error.strerror[1:]
    return next(iter(str(error).strip().splitlines()), type(error).__name__)
