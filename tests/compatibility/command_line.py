"""The installed `scribe` command as a JSON Schema, so that it is compared as a request is.

A release's own Python runs this file, so it imports nothing from the tests.
"""

import json
import sys
from importlib.metadata import entry_points

import click


def command_line():
    [script] = entry_points(group="console_scripts", name="scribe")
    return _command(script.load())


def _command(command):
    arguments = [each for each in command.params if isinstance(each, click.Argument)]
    properties, required = {}, []
    for parameter in command.params:
        if parameter in arguments:
            names = [f"argument {arguments.index(parameter) + 1}"]
        else:
            names = [*parameter.opts, *parameter.secondary_opts]
            names += [f"{parameter.envvar} for {names[0]}"] if parameter.envvar else []
        properties |= dict.fromkeys(names, _value(parameter))
        required += names[:1] if parameter.required else []
    properties |= {name: _command(each) for name, each in getattr(command, "commands", {}).items()}
    return {"type": "object", "properties": properties, "required": required}


def _value(parameter):
    type_ = parameter.type
    if getattr(parameter, "is_flag", False):
        schema = {"const": True}
    elif isinstance(type_, click.Choice):
        schema = {"enum": list(type_.choices)}
    else:
        kinds = {"integer": "integer", "float": "number", "boolean": "boolean"}
        schema = {"type": kinds.get(type_.name.removesuffix(" range"), "string")}
        bounds = {"minimum": getattr(type_, "min", None), "maximum": getattr(type_, "max", None)}
        schema |= {name: bound for name, bound in bounds.items() if bound is not None}
    if parameter.nargs == -1 or parameter.multiple:
        schema = {"anyOf": [schema, {"type": "array", "items": schema}]}
    # A default that is a path differs from one machine to the next.
    if isinstance(parameter.default, str | int) and "const" not in schema:
        schema["default"] = parameter.default
    return schema


if __name__ == "__main__":
    sys.stdout.write(json.dumps(command_line(), indent=1) + "\n")
