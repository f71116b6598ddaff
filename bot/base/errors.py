"""The error that the command line shows as one line, without a traceback."""


class UserError(Exception):
    """Something that the operator can put right. Its message says how."""
