"""The default engine: Whisper on ONNX Runtime, scoring what can be meant."""
