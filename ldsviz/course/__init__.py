"""What the lessons call: their exercises and the design review. Readers reach it through `ldsviz.exercises`."""
