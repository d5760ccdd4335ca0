"""Orders as people type them, for every game on a grid.

text → scanning → clauses → drafting → Plan → review → Heard     when it is said
Plan → Turn → a way and an Act                                    when the unit's turn comes
"""
