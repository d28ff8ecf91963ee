"""What the pages share: graph, tables, charts, stepper, model picker and URL state."""
