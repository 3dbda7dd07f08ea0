"""Menus and screen layouts."""
