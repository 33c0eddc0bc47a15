from rules.praedonis.combat import Strike
from tests.evening import ENGLISH

SYSTEM = "praedonis"


def test_a_player_whose_blow_waits_for_a_foes_defence_is_told_so(table):
    anne, ben = table.join("Anne", "sahel"), table.join("Ben", "brann")
    foe = table.gm.add_foe("Raider")
    table.start_fight()
    ben.do(Strike(actor=ben.hero, target=foe), [6, 6, 6, 6, 6])
    assert ([ENGLISH.of(who) for who in ben.view.awaited], anne.view.awaited) == (["the GM"], ())
    table.answer_everything()
    assert not ben.view.awaited
