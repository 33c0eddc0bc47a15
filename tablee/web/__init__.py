"""What the server does beside Streamlit: the cookie and the live socket."""
