"""The operations of lifted variable elimination. Each gives a `Step`, or raises `Refused`."""
