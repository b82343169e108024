"""What both terminals share: the flows, which ask through `frontend`, and the view model in `table`."""
