"""Serving the pages: the process, HTTP and the websocket."""
