"""Recognising creatures and gear in pasted text and in books. It loads on first use."""
