"""What the server does beside Streamlit: the cookie, the live socket and the limit on uploads."""
