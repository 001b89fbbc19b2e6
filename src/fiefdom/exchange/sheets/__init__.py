"""Campaigns as spreadsheets, out and in. docs/sheets.md is the guide."""

from fiefdom.exchange.sheets.exporting import as_csv, as_workbook
from fiefdom.exchange.sheets.proposals import Proposal, propose, start

__all__ = ["Proposal", "as_csv", "as_workbook", "propose", "start"]
