import pytest

from rules.dice.source import DiceRoller
from rules.engine.questions import Answer
from rules.engine.tactics import Careless, Tactics
from rules.games.content import game_content
from rules.games.registry import PLAYABLE
from rules.simulation import context
from rules.simulation.comparison import paired
from rules.simulation.context import SimulationContext
from rules.simulation.dice import AutoResponder
from rules.simulation.fights import play_fights
from tests.rules.simulation.strategies import party_against


def without_luck(results):
    return [fight._replace(luck=None) for fight in results]


def play_in_full(monkeypatch):
    """Every message and question is built, every answer checked, every die kept, and no record is shared."""
    roller_for, ask = AutoResponder.roller_for, SimulationContext.ask
    decide, fill_in = SimulationContext.decide, SimulationContext.fill_in

    def checked_decision(ctx, who, situation, default, question):
        key = decide(ctx, who, situation, default, question)
        question().check(Answer(picks=(key,)))
        return key

    def checked_form(ctx, who, situation, default, form):
        form().check(answer := fill_in(ctx, who, situation, default, form))
        return answer

    def checked_answer(ctx, asked, question):
        question.check(answer := ask(ctx, asked, question))
        return answer

    def full_roller(responder, who):
        return DiceRoller(lambda sides, _: roller_for(responder, who).face(sides))

    monkeypatch.setattr(AutoResponder, "wants_messages", True)
    monkeypatch.setattr(AutoResponder, "roller_for", full_roller)
    monkeypatch.setattr(SimulationContext, "decide", checked_decision)
    monkeypatch.setattr(SimulationContext, "fill_in", checked_form)
    monkeypatch.setattr(SimulationContext, "ask", checked_answer)
    monkeypatch.setattr(context, "interned", lambda record: record)


@pytest.mark.parametrize("party", [None, Careless()], ids=["good", "careless"])
@pytest.mark.parametrize("system", PLAYABLE)
def test_the_full_engine_plays_the_same_fights(system, party, monkeypatch):
    foes, fights = list(game_content(system).foes), []
    for some in filter(None, (foes[:4], foes[4:8])):
        game, world = party_against(system, **dict.fromkeys(some, 1))
        veiled = world.characters["foe 1.1"].but(defence_hidden=True)
        fights.append((game, world._replace(characters=world.characters | {veiled.id: veiled})))

    def fought():
        return [without_luck(play_fights(*fight, 4, seed=0, party=party)) for fight in fights]

    quick = fought()
    play_in_full(monkeypatch)
    assert fought() == quick


def test_a_fight_is_the_same_in_any_batch():
    game, world = party_against("oltree", goblin=6)
    assert play_fights(game, world, 9, seed=3)[5:] == play_fights(game, world, range(5, 9), seed=3)


def test_two_versions_of_a_rule_get_the_same_dice():
    settings = game_content("oltree").settings
    usual, sturdier, other_dice = (
        play_fights(
            *party_against("oltree", settings.but(base_hp=settings.base_hp + more), goblin=9), 60, seed
        )
        for more, seed in ((0, 1), (1, 1), (1, 2))
    )

    def margin(results):
        return paired(usual, results, lambda fight: fight.rounds).margin

    assert paired(usual, usual) == (0, 0)
    assert 0 < margin(sturdier) < 0.7 * margin(other_dice)


def test_a_side_that_does_nothing_loses_and_two_stall():
    class Idle(Tactics):
        def action(self, ctx, turn):
            return None

    game, world = party_against("oltree", goblin=9)
    (lost,) = play_fights(game, world, 1, seed=0, party=Idle())
    (stalled,) = play_fights(game, world, 1, seed=0, party=Idle(), foes=Idle())
    assert (lost.won, lost.stalled, lost.fallen) == (False, False, game_content("oltree").heroes.keys())
    assert (stalled.won, stalled.stalled, stalled.rounds, stalled.fallen) == (False, True, 30, set())
