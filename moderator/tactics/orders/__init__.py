"""Orders as people type them, for every game on a grid.

When it is said, `grammar` cuts the text into phrases, `drafting` finds on the field what they
mention and makes a `Plan`, and `review` says what that will come to; `reader` is the way in. When
the unit's turn comes, a `Turn` gives its way and its act.
"""
