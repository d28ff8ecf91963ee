"""HACP: a hierarchy of lifted models, what each level buys, and what it costs."""
