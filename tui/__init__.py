"""What a person touches: the commands and the app. It holds no rule."""

import gc

# Collecting garbage early only slows a start down, and this comes before every import that would set it off.
gc.set_threshold(400_000)
