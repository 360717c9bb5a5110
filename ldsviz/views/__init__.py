"""Pictures and markup. Data comes in, and nothing here computes a figure of its own."""
