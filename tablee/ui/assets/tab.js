// Where cookies do not get through, the tab's own storage keeps its token from one load to the next.
const NAME = "tablee_tab";

export default function ({ data, setTriggerValue }) {
  const kept = sessionStorage.getItem(NAME);
  if (!kept) sessionStorage.setItem(NAME, data);
  else if (kept !== data) setTriggerValue("kept", kept);
}
