"""The build. It needs only the standard library, Node and npm."""
