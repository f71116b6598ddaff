"""From an image's bytes to its text, its QR codes and its hash. It knows nothing of Telegram."""

import os

# Unless this is set before it loads, the library that runs the text reader reports to its maker.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
