"""What a tap does. Plain Python: the browser layer supplies a `Host` and draws the result."""
