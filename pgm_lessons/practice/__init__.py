"""The Practice page: questions on screen, and worksheets on paper."""
