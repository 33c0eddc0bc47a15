"""What a route costs and risks."""

from markupsafe import Markup

from rules.core.phrase import msg
from tablee.campaign.views.itinerary import Itinerary
from tablee.ui.session.markup import chips, joined, tag


def route_costs(plan: Itinerary | None) -> Markup | None:
    if plan is None:
        return None
    nights = msg("travel.nights", count=plan.nights) if plan.nights else msg("travel.today")
    food = [msg("travel.food", count=plan.food_needed, carried=plan.food.carried)] if plan.food else []
    costs = [
        msg("travel.steps", count=len(plan.steps)),
        nights,
        *(food if plan.nights else []),
        *plan.hazards,
    ]
    short = max(0, plan.food_needed - plan.food.carried) if plan.food else 0
    return joined([chips(costs), tag("p.warning", msg("travel.food_short", count=short)) if short else None])
