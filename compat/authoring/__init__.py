"""Tools for people who write mappings: drafting, linting, finding drift, and generating schemas and pages."""
