"""`/workbench`"""

from tablee.ui.pages.workbench.page import workbench_page
from tablee.ui.session.assets import add_style_sheet
from tablee.ui.shell.frame import open_page

add_style_sheet("workbench.css")
open_page("workbench", workbench_page)
