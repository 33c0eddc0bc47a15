// Where cookies do not get through, the tab's own storage keeps its first token from one load to the next.
// A later one is kept too, until the server has moved its seats to the first.
const NAME = "tablee_tab";

export default function ({ data, setStateValue }) {
  const kept = sessionStorage.getItem(NAME)?.split(" ") ?? [data];
  const tokens = kept[0] === data ? data : [...new Set([...kept, data])].join(" ");
  sessionStorage.setItem(NAME, tokens);
  if (tokens !== data) setStateValue("kept", tokens);
}
