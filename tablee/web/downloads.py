"""Files for a seat. Streamlit's own download addresses would work for anyone who had them."""

from urllib.parse import quote

from starlette.requests import Request
from starlette.responses import Response

from tablee.campaign.host import gate
from tablee.campaign.seated import Seated
from tablee.transfer.characters import export_character
from tablee.web.cookie import seat_in_path


def character_file(request: Request) -> Response:
    key = seat_in_path(request)
    view = Seated(gate(), key).view if key else None
    figure = view.figures.get(request.path_params["character"]) if view else None
    if view is None or figure is None or not figure.may_play:
        return Response(status_code=404)
    name = quote(f"{figure.name}.tablee.json", safe="")
    headers = {"content-disposition": f"attachment; filename*=UTF-8''{name}", "cache-control": "no-store"}
    return Response(
        export_character(figure.full, view.game.id), headers=headers, media_type="application/json"
    )
