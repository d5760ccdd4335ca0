"""FlaskBB 3 with its conversations plugin."""
