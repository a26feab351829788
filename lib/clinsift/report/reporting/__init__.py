"""Help with writing a run up: a methods paragraph, and where the report answers each TRIPOD+AI item."""

from clinsift.report.reporting.methods import Reporting
from clinsift.report.reporting.page import render_reporting_page

__all__ = ["Reporting", "render_reporting_page"]
