"""The foothill command and the pytest plugin. They need nothing compiled for Python, and no other package."""
