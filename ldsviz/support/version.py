"""The release's number, which saved reports record."""

VERSION = "0.2.0"
