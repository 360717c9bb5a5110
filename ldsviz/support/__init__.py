"""What every layer needs: errors, notes, labels, limits and progress bars."""
