"""Presents finished tables as a page, a workbook and a summary."""
