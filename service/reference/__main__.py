"""Rewrites the generated files. Run it from the root of a checkout: `./run generate`."""

from pathlib import Path

from service.reference.files import generated_files

for name, content in generated_files().items():
    Path(name).write_bytes(content)
