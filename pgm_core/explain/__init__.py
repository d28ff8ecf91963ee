"""What only lessons need: traces, derivations, comparisons and deliberate mistakes."""
