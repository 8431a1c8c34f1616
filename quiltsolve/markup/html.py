"""HTML pages, from the Jinja templates in a package's `templates` folder."""

import functools
from typing import Any

import jinja2


def render(package: str, template: str, **values: Any) -> str:
    """Every value is escaped. Mark a picture from `markup.svg` with the filter `safe` in the template."""
    return _environment(package).get_template(template).render(**values)


@functools.cache
def _environment(package: str) -> jinja2.Environment:
    return jinja2.Environment(
        loader=jinja2.PackageLoader(package),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
