from tablee.server.discord.controls import DiscordControls
from tablee.server.discord.relay import relay_of
from tablee.store.discord_channels import Subject
from tests.discord import ADDRESS, TOKEN
from tests.ui.screens import draw, text_fields, text_of


def tap(table, app, label):
    next(one for one in app.button if one.label == label).click().run()
    assert relay_of(table.gate).flush(30) and not app.run().exception
    return text_of(app)


def test_a_gm_connects_a_channel_chooses_what_it_gets_and_sees_it_fail(table, discord, monkeypatch):
    app = draw(monkeypatch, table, "campaign", table.gm, "fr", campaign_tab="discord")
    text_fields(app)[0].set_value("https://example.org/hook")
    assert "pas un webhook Discord" in tap(table, app, "Connecter")
    text_fields(app)[0].set_value(ADDRESS)
    shown = tap(table, app, "Connecter")
    assert "Tout fonctionne" in shown and TOKEN not in shown and "ce salon suit" in discord.text

    next(one for one in app.toggle if one.label.startswith("Les jets")).set_value(False).run()
    assert DiscordControls(table.gate, table.gm.key).view().subjects == (Subject.HANDOUTS, Subject.RECAP)

    discord.replies.append((404, {}, {}))
    shown = tap(table, app, "Envoyer un essai")
    assert "Collez-en un nouveau" in shown and not text_fields(app)[0].value
    tap(table, app, "Déconnecter")
    assert DiscordControls(table.gate, table.gm.key).view() is None
