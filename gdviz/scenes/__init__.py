"""Which panels, timeline and captions make a clip. A scene is a function from a study and a look to a `Story`."""
