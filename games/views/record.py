from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _

from games.views.access import any_table
from plumbing.pages import fresh_page


@fresh_page
def download(request: HttpRequest, game_id: int | None = None) -> HttpResponse:
    store, table, _viewer = any_table(request, game_id)
    if not table.seed and not table.options.real_dice:
        raise PermissionDenied(_("The record holds the seed, which is still secret."))
    if not table.rules.has_record:
        raise PermissionDenied(_("This pad has no record. Save it as a spreadsheet."))
    commitment = {} if table.options.real_dice else {"seed_hash": table.seed_hash}
    response = JsonResponse({**store.record().to_json(), **commitment})
    name = f"{table.game}-{game_id or 'demo'}.json"
    response["Content-Disposition"] = f'attachment; filename="{name}"'
    return response
