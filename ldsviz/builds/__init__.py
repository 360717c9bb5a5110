"""Questions about several files at once: a build tree, or two builds."""
