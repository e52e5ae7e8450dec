// The commands, in the order of the help.
COMMAND(query)
COMMAND(batch)
COMMAND(independent)
COMMAND(separator)
COMMAND(blanket)
COMMAND(check)
COMMAND(convert)
COMMAND(completion)
