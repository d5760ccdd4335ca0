"""Everything that players read, as Jinja2 templates: one folder for each language."""
