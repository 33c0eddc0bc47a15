"""Setting up a fight in any game."""

from rules.actions.turns import SetInitiative

FREE_ORDER = "two-dice"
"""The template in which anyone acts at any time."""


def line_up(table, *fighters):
    """A fight in that order, on the turn of the last of them."""
    table.start_fight()
    table.answer_everything()
    for n, one in enumerate(fighters):
        table.gm.do(SetInitiative(actor=one, initiative=50 - n))
    round_ = table.world.fight.marker.round
    while table.world.fight.active != fighters[-1] or table.world.fight.marker.round == round_:
        table.gm.next_turn()
        table.answer_everything()


def seated(table, name="Anne", hero=0):
    player = table.join(name, list(table.content.heroes)[hero])
    table.answer_everything()
    return player
