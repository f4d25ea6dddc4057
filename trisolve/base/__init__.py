"""What every other folder needs: errors, limits, random numbers, messages, deadlines and the version."""
