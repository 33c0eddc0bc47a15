"""The baseline of every speed figure: one button and one changing chart."""

import plotly.graph_objects as go
import streamlit as st

taps = st.session_state.setdefault("taps", 0)
st.button("Lancer", on_click=lambda: st.session_state.update(taps=taps + 1))
figure = go.Figure(go.Bar(y=[(taps + n) % 7 + 1 for n in range(20)]))
figure.add_annotation(x=taps % 20, y=8, text=f"▼ {taps}", showarrow=False)
st.plotly_chart(figure, key="chart")
