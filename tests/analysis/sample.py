"""`python -m tests.analysis.sample` writes the campaign that docs/read-a-campaign.ipynb opens."""

from pathlib import Path
from tempfile import TemporaryDirectory

from rules.actions.characters import Heal, Hurt
from rules.actions.fight import EndFight
from rules.actions.group_attacks import UsualAttack
from rules.world.character import Role
from tablee.transfer.campaign.file_format import export_campaign
from tests.evening import Table

SAMPLE = Path(__file__).parents[2] / "docs" / "sample-campaign.tablee"


def standing(table, role):
    game, world = table.state.game, table.world
    return [
        one.id
        for one in world.characters.values()
        if one.role is role and not game.is_down(one, world.settings)
    ]


def main():
    with TemporaryDirectory() as folder:
        table = Table(Path(folder, "tablee.duckdb"), "oltree", seed=3)
        for name, hero in zip(("Anne", "Bastien", "Chloé"), table.content.heroes, strict=False):
            table.join(name, hero)
        for kind, count in ("wolf", 3), ("bandit", 3):
            foe = table.content.foes[kind]
            table.gm.add_foe(str(foe.name), foe.sheet, count=count)
            table.start_fight()
            table.gm.do(Hurt(actor=standing(table, Role.HERO)[-1], amount=1))
            while (heroes := standing(table, Role.HERO)) and (foes := standing(table, Role.FOE)):
                actor = table.world.fight.active
                target = foes[0] if actor in heroes else heroes[foes.index(actor) % len(heroes)]
                table.gm.do(UsualAttack(actor=actor, target=target)).table.answer_everything()
                table.gm.next_turn().table.answer_everything()
            table.gm.do(EndFight()).table.answer_everything()
            for hero in table.world.heroes:
                table.gm.do(Heal(actor=hero.id, amount=20))
        SAMPLE.write_bytes(export_campaign(table.gate, table.gm.key))
        table.gate.store.close()


if __name__ == "__main__":
    main()
