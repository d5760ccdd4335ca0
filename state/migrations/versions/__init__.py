"""The revisions, each named for its four-digit number."""
