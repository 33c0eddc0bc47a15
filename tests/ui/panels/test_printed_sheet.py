"""What a printed sheet holds, for each seat."""

import re

from tests.ui.screens import draw


def papers(page):
    """The sheet and the blank one."""
    html = "".join(one.proto.body for one in page.get("html"))
    return re.findall("<template.*?</template>", html, re.S)


def test_a_sheet_prints_its_notes_only_for_those_who_may_read_them(monkeypatch, table, anne, ben):
    anne.edit(anne.hero, "notes", "<i>Owes</i> the miller")
    for person, may_read in (anne, True), (table.gm, True), (ben, False):
        sheet, blank = papers(draw(monkeypatch, table, "characters", person, sheet_of=anne.hero))
        assert "Ysolde" in sheet
        assert ("&lt;i&gt;Owes" in sheet) == may_read
        assert "Soldat" in blank
        assert not re.search(r"Ysolde|Owes|>\d+<", blank)
