"""`streamlit run streamlit_app.py`"""

import streamlit as st
from starlette.middleware import Middleware

from tablee.ui.redraws import WholeRedraws
from tablee.ui.router import main, serving
from tablee.web.server import MIDDLEWARE, ROUTES

app = st.App(main, routes=ROUTES, middleware=[*MIDDLEWARE, Middleware(WholeRedraws)], lifespan=serving)
