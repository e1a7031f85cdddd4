"""The lecturer's script, laid over a story.

`marks` finds where each cue falls in the story. `writer` goes through the marks and makes `passages`: what is said,
hidden and pointed at from each to the next. `programme` gives those passages their time. `cue_words` and `live_text`
fill in a cue's placeholders, and `references` looks up the names that it uses.
"""
