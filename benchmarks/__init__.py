"""The commands behind the figures in the docs."""

# This turns off the telemetry of ONNX Runtime, and must come before that is imported.
import companion.speech  # noqa: F401
