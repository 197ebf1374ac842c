"""The LibreOffice extension, and the template that uses it."""
