// The server has escaped the table's text. A row opens above the table, which may be far above.
export default function ({ data, parentElement, setTriggerValue }) {
  const holder = (parentElement.holder ??= parentElement.appendChild(document.createElement("div")));
  if (holder.shown !== data) holder.innerHTML = holder.shown = data;
  holder.onclick = (event) => {
    const button = event.target.closest("tr")?.querySelector("[data-tap]");
    if (!button) return;
    setTriggerValue("tap", button.dataset.tap);
    holder.closest('[data-testid="stMain"]').scrollTo({ top: 0, behavior: "smooth" });
  };
}
