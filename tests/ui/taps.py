"""Taps on the buttons of `tappable` HTML, which AppTest does not know."""

import json

from streamlit.components.v2.bidi_component.main import _make_trigger_id


def trigger(page, component, event, value):
    states = page._tree.get_widget_states()
    sent = json.dumps([{"event": event, "value": value}])
    states.widgets.add(id=_make_trigger_id(component.proto.id, "events"), json_trigger_value=sent)
    return page._run(states)


def tap_html(page, key, value):
    listeners = (one for one in page.get("bidi_component") if one.proto.component_name == "taps")
    listener = next(one for one in listeners if json.loads(one.proto.json)["area"] == key)
    return trigger(page, listener, "tap", value)


def component_named(page, name):
    return next((one for one in page.get("bidi_component") if one.proto.component_name == name), None)


def component_data(page, name):
    return json.loads(component_named(page, name).proto.json)
