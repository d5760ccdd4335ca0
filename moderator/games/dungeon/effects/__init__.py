"""What the data can ask for. Every module here is imported when the rules are loaded."""
