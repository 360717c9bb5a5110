"""The pages to share: `review` of one program, and `diff` of two builds. Each is one self-contained `document`."""
