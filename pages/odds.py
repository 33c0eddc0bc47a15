"""Any roll's odds."""

from tablee.ui.frame import open_page

open_page("odds", lambda seat: None)
