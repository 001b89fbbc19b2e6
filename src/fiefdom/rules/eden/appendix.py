"""The tables that the rulebook prints."""

APPENDIX = {}  # TODO
