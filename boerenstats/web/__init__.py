"""The server behind `boerenstats serve`. README.md in this folder explains how it works."""
