"""A report as HTML, for the page and for its download."""

from collections.abc import Iterator, Sequence

from markupsafe import Markup

from rules.core.phrase import Phrase, Text, msg
from rules.simulation.balance.bench import Bench
from rules.simulation.balance.comparison import Fights, Measure, figure, figures
from rules.simulation.balance.encounters import USUAL
from rules.simulation.balance.estimates import Estimate
from rules.simulation.balance.options import ChoiceResult
from rules.simulation.balance.report import Report
from rules.simulation.balance.roll_odds import RollOdds
from rules.simulation.balance.toughness import Toughness
from tablee.ui.pages.workbench import plots
from tablee.ui.pages.workbench.changes import badge, version_card
from tablee.ui.pages.workbench.workspace import LETTERS
from tablee.ui.session.assets import asset
from tablee.ui.session.language import daggers_in_full, t, translator
from tablee.ui.session.markup import Content, chips, tag

MOST_EFFECTS = 8
_DOCUMENT = Markup(
    '<!doctype html><html lang="{language}"><head><meta charset="utf-8">'
    '<meta name="viewport" content="width=device-width, initial-scale=1">'
    """<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">"""
    '<title>{title}</title><style>{styles}</style></head><body class="stApp report-file">{body}</body></html>'
)


@daggers_in_full()
def report_document(report: Report, start: Bench, benches: Sequence[Bench]) -> str:
    """One file, with no script and nothing to load."""
    title = t("workbench.title", game=benches[0].game.name(benches[0].settings))
    cards = (
        version_card(letter, start.game.id, start.settings, bench.settings)
        for letter, bench in zip(LETTERS, benches, strict=False)
    )
    body = tag(
        "main.tablee",
        tag("h1", title),
        tag("p.warning", msg("workbench.partial")) if report.progress < 1 else None,
        tag("div.sides", *cards),
        tag("div.report", *report_sections(report, benches)),
    )
    styles = Markup("".join(map(asset, ("frame.css", "blocks.css", "workbench.css"))))
    return str(_DOCUMENT.format(language=translator().language, title=title, styles=styles, body=body))


@daggers_in_full()
def report_sections(report: Report, benches: Sequence[Bench]) -> list[Markup | None]:
    """Each keeps its place as the report grows, and is `None` while it has nothing to say."""
    has_fights = any(one.game.has_fights(one.settings) for one in benches)
    remarks = [
        *([] if has_fights else [msg("workbench.no_fights")]),
        *([msg("workbench.no_foes")] if has_fights and not any(one.foes for one in benches) else []),
        *([] if all(one.heroes for one in benches) else [msg("workbench.random_party")]),
        *_counted(heroes_left_out=report.heroes_left_out, choices_left_out=report.choices_left_out),
    ]
    return [
        *(tag("p.warning", one) for one in remarks),
        _effects(report) if len(report.versions) > 1 else None,
        _findings(report) if has_fights else None,
        _bestiary(report),
        _levels(report),
        _toughest(report),
        _options(report),
        _rolls(report),
        tag("p.hint", msg("workbench.method" if len(benches) > 1 else "workbench.margins"))
        if has_fights
        else None,
    ]


def _counted(**counts: int) -> list[Phrase]:
    return [msg(f"workbench.{name}", count=count) for name, count in counts.items() if count]


def _section(name: str, *content: Content) -> Markup:
    about = tag("p.hint", msg(f"workbench.{name}_about"))
    return tag("section", tag("h2", msg(f"workbench.{name}")), about, *content)


def _folded(title: Content, *content: Content) -> Markup:
    return tag("details", tag("summary", title), *content)


def _ruled(lines: Sequence[Text]) -> Markup:
    return tag("ul.ruled", *(tag("li", one) for one in lines))


def _in_version(report: Report, letter: str, title: Text) -> Markup:
    return tag("span", badge(letter) if len(report.versions) > 1 else None, title)


def _encounters(report: Report) -> dict[str, tuple[Text, list[Fights]]]:
    """Each with its label, and its fights in each version."""
    labels = {key: one.label for version in report.versions for key, one in version.encounters.items()}
    return {
        key: (
            msg("workbench.usual_fight", foes=label) if key == USUAL else label,
            [[one.encounters[key].trials] if key in one.encounters else [] for one in report.versions],
        )
        for key, label in labels.items()
    }


def _with_whole_bestiary(report: Report) -> list[tuple[Text, list[Fights]]]:
    """First the mean over the foes that every version has."""
    encounters = _encounters(report)
    shared = [versions for key, (_, versions) in encounters.items() if key != USUAL and all(versions)]
    whole: list[Fights] = [[fights[0] for fights in version] for version in zip(*shared, strict=True)]
    return [*([(msg("workbench.whole_bestiary"), whole)] if len(shared) > 1 else []), *encounters.values()]


def _effects(report: Report) -> Markup:
    changed = sum(len(set(map(_odds, odds))) > 1 for _, rolls in _heroes_rolls(report) for odds in rolls)
    lines = [msg("workbench.rolls_changed", count=changed) if changed else msg("workbench.rolls_same")]
    encounters = [(label, versions) for label, versions in _with_whole_bestiary(report) if all(versions)]
    steps = [step for step in report.versions[0].levels if step in report.versions[1].levels]
    compared = [
        *((label, one) for label, versions in encounters[:1] for one in figures(versions)),
        *(
            (label, figure(measure, versions))
            for measure in (Measure.WON, Measure.ROUNDS, Measure.HARM)
            for label, versions in encounters[1:]
        ),
        *(
            (msg("workbench.duel", level=_level(report, n)), figure(Measure.ROUNDS, _duels(report, n)))
            for n in steps
        ),
    ]
    effects = [
        msg(
            "workbench.effect",
            foes=label,
            measure=one.label,
            before=plots.reading(one, one.versions[0]),
            after=plots.reading(one, one.versions[1]),
            difference=plots.signed(one.difference, is_share=one.is_share),
        )
        for label, one in compared
        if one.difference and one.has_changed
    ]
    lines += effects[:MOST_EFFECTS] or ([msg("workbench.no_effects")] if compared else [])
    others = effects[MOST_EFFECTS:]
    return tag(
        "section",
        tag("h2", msg("workbench.effects")),
        _ruled(lines),
        _folded(msg("workbench.more", count=len(others)), _ruled(others)) if others else None,
    )


def _findings(report: Report) -> Markup:
    nothing = tag("p", msg("workbench.no_findings" if report.progress == 1 else "workbench.no_findings_yet"))
    cards = [
        tag(
            f"div.card.version.{letter.lower()}",
            tag("h3", msg("workbench.version", letter=letter)) if len(report.versions) > 1 else None,
            _ruled([one.text for one in version.findings]) if version.findings else nothing,
        )
        for letter, version in zip(LETTERS, report.versions, strict=False)
    ]
    return tag("section", tag("h2", msg("workbench.findings")), tag("div.plots", *cards))


def _bestiary(report: Report) -> Markup | None:
    if not (encounters := _with_whole_bestiary(report)):
        return None
    charts = (
        plots.figure_plot(
            msg(f"workbench.measure.{measure}"), [(label, figure(measure, one)) for label, one in encounters]
        )
        for measure in (Measure.WON, Measure.ROUNDS, Measure.HARM)
    )
    tables = (plots.figure_table(label, figures(versions)) for label, versions in encounters)
    fights = max(len(trials) for version in encounters[0][1] for trials in version)
    details = _folded(msg("workbench.details", count=fights), tag("div.plots", *tables))
    return _section("bestiary", tag("div.plots", *charts), details)


def _level(report: Report, step: int) -> Phrase:
    if not step:
        return msg("workbench.new_heroes")
    return msg("workbench.levels_gained" if report.has_levels else "workbench.steps", count=step)


def _duels(report: Report, step: int) -> list[Fights]:
    """Two parties of different sizes have different duels, which cannot be paired."""
    duels = [one.levels[step].duels if step in one.levels else [] for one in report.versions]
    size = min(map(len, filter(None, duels)))
    return [[one[:size]] if one else [] for one in duels]


def _levels(report: Report) -> Markup | None:
    if len(steps := sorted({step for one in report.versions for step in one.levels})) < 2:
        return None
    rounds = [(_level(report, step), figure(Measure.ROUNDS, _duels(report, step))) for step in steps]
    charts = [plots.figure_plot(msg("workbench.duel_rounds"), rounds)]
    if any(level.fights for one in report.versions for level in one.levels.values()):
        fights = {
            n: [[one.levels[n].fights] if n in one.levels else [] for one in report.versions] for n in steps
        }
        wins = [(_level(report, step), figure(Measure.WON, one)) for step, one in fights.items()]
        charts.append(plots.figure_plot(msg("workbench.level_wins", foes=report.level_foes), wins))
    return _section("levels", tag("div.plots", *charts))


def _toughest(report: Report) -> Markup | None:
    def card(letter: str, toughness: Toughness) -> Markup:
        scale = max(0.01, *(max(one.usual, one.toughest) for one in toughness.against.values()))

        def bar(name: str, rate: float, colour: str) -> Markup:
            return plots.bar(rate / scale, 0, msg(f"workbench.{name}", share=round(rate, 3)), letter=colour)

        rows = (
            (
                one.foe,
                None,
                [bar("usual_hero", one.usual, "plain"), bar("toughest_hero", one.toughest, letter)],
            )
            for one in toughness.against.values()
        )
        return plots.plot(tag("div", _in_version(report, letter, ""), chips(toughness.hero)), rows)

    pairs = zip(LETTERS, report.versions, strict=False)
    cards = [card(letter, one.toughness) for letter, one in pairs if one.toughness]
    return _section("toughest", tag("div.plots.wide-values", *cards)) if cards else None


def _options(report: Report) -> Markup | None:
    def cards(versions: Sequence[tuple[str, ChoiceResult]]) -> Iterator[Markup]:
        """On one scale, so that their bars can be compared."""
        gains = (one.gain for _, choice in versions for one in choice.scores.values())
        scale = 2 * max([0.1, *(abs(gain.mean) + gain.margin for gain in gains)])
        return (card(letter, choice, scale) for letter, choice in versions)

    def card(letter: str, choice: ChoiceResult, scale: float) -> Markup:
        def bar(gain: Estimate) -> Markup:
            text = plots.signed(gain, is_share=True)
            return plots.bar(gain.mean / scale, gain.margin / scale, text, letter=letter, origin=1 / 2)

        notes = [msg("workbench.no_effect", names=choice.no_effect)] if choice.no_effect else []
        return plots.plot(
            _in_version(report, letter, choice.label),
            ((one.label, None, [bar(one.gain)]) for one in choice.scores.values()),
            *(tag("p.hint", one) for one in (*notes, *_counted(untried=choice.untried))),
        )

    by_choice: dict[str, list[tuple[str, ChoiceResult]]] = {}
    for letter, version in zip(LETTERS, report.versions, strict=False):
        for choice in version.choices:
            if choice.scores or choice.no_effect:
                by_choice.setdefault(translator().of(choice.label), []).append((letter, choice))
    folds = [_folded(label, tag("div.plots.wide-values", *cards(one))) for label, one in by_choice.items()]
    return _section("options", *folds) if folds else None


def _heroes_rolls(report: Report) -> Iterator[tuple[Text, list[list[RollOdds | None]]]]:
    """Each hero's name, and each of their rolls in each version."""
    names = {key: name for one in report.versions for key, (name, _) in one.rolls.items()}
    for hero, name in names.items():
        versions = [one.rolls[hero][1] if hero in one.rolls else {} for one in report.versions]
        keys = dict.fromkeys(key for rolls in versions for key in rolls)
        yield name, [[rolls.get(key) for rolls in versions] for key in keys]


def _odds(roll: RollOdds | None) -> tuple[float | None, float] | None:
    return roll and (roll.chance, roll.mean)


def _roll_row(versions: Sequence[RollOdds | None]) -> list[Content]:
    def cell(roll: RollOdds | None) -> Content:
        if roll is None:
            return plots.ABSENT
        mean = msg("workbench.mean", value=roll.mean)
        return (
            mean if roll.chance is None else tag("span", translator().chance(roll.chance), tag("small", mean))
        )

    def gap(before: RollOdds | None, after: RollOdds | None) -> Content:
        if not (before and after) or _odds(before) == _odds(after):
            return tag("span.hint", msg("workbench.same") if before and after else plots.ABSENT)
        if before.chance is None or after.chance is None or before.chance == after.chance:
            return tag("strong", translator().number(after.mean - before.mean, signed=True))
        return tag("strong", msg("workbench.points", value=100 * (after.chance - before.chance)))

    title, _, _, attacker, target = next(filter(None, versions))
    label = msg("workbench.attack", attacker=attacker, target=target) if attacker and target else title
    return [label, *map(cell, versions), gap(versions[0], versions[-1])]


def _rolls(report: Report) -> Markup | None:
    folds = [
        _folded(name, plots.table("", len(report.versions), map(_roll_row, rolls)))
        for name, rolls in _heroes_rolls(report)
        if rolls
    ]
    return _section("rolls", *folds) if folds else None
