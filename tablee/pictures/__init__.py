"""Pictures: decoding what people send, storing it within limits, and serving it to a seat."""
