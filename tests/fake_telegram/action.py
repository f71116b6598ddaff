"""What a person does happens all at once, whichever thread does it."""

from functools import wraps


def action(method):
    """Hold the lock, then run `after_action` without it. An action calls no other action."""

    @wraps(method)
    def act(self, *args, **kwargs):
        with self.telegram.lock:
            result = method(self, *args, **kwargs)
        if self.telegram.after_action:
            self.telegram.after_action()
        return result

    return act
