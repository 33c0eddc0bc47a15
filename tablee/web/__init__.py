"""What the server does beside Streamlit: the cookie, the live socket, downloads."""
