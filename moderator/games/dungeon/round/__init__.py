"""One round of one map. `course` plays it; the other modules are what can happen in it."""
