"""Each command's arguments and messages.

A command imports its slow libraries only when it runs, so that its help, and the commands that
share its module, start quickly.
"""
