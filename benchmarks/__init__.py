"""Measures compat against what people would write or run without it. See docs/performance.md."""
