"""The largest inputs that gdviz accepts. Past one of these it refuses at once."""

FILE_BYTES = 250_000_000
ROWS = 5_000_000
COLUMNS = 2_000
ITERATIONS = 10_000_000
LOG_VALUES = 50_000_000  # iterations times parameters
FRAMES = 108_000  # an hour at 30 fps
PIXELS = 7680 * 4320
CLIPS = 1_000
CONFIG_BYTES = 1_000_000
YAML_DEPTH = 20
YAML_VALUES = 100_000  # with aliases expanded
