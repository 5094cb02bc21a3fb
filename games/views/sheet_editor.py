"""The editor of house rules. Its form holds the whole draft, and the session the latest one."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _

from games import limits
from games.casual.seats import own_seat
from games.rules.errors import Refusal
from games.rules.tape import Dice
from games.seats.browser import remembers_browser
from games.sheets import edits, keeping, sample
from games.sheets.desk import Desk
from games.sheets.draft import Draft
from games.sheets.offers import DRAFT, Offer, find, own_offer
from games.sheets.outline import Outline, draft_of
from games.sheets.reading import Reading, read_draft
from games.study import solving
from games.table.catalogue import house_listing
from games.table.refusals import explain
from games.views import casual
from games.views.access import user_of, visitor_of, wants_json
from games.views.asking import ask_first, is_confirmed, notice
from games.views.sheets import best_play, missing, to_log_in
from plumbing.addresses import client_address, with_query
from plumbing.pages import fresh_form
from plumbing.rate_limits import within_limit

HOUR = 3600
# The buttons that take a draft to another page, which is told its key.
ELSEWHERE = {"pad": "pad_new", "bots": "house_new", "friends": "my_games"}
FINISHING = ("try", "keep", "keep-new", *ELSEWHERE)
SOLVING = ("solve", "keep", "keep-new")


@fresh_form
@remembers_browser
def editor(request: HttpRequest, key: str) -> HttpResponse:
    """Work goes on even if the sheet that it started from is deleted or withdrawn meanwhile."""
    source = None if key.startswith(DRAFT) else find(request, key)
    design = source.listing.design if source else None
    original = draft_of(design) if design else None
    if request.method == "POST":
        return _obey(request, key, source, original)
    stored = Desk(request.session).fields(key)
    draft = Draft.read(QueryDict(stored)) if stored else original
    if not draft:
        return missing(request, key)
    dice = sample.read(request.GET.get("dice", ""))
    context = _context(source, draft, read_draft(draft), dice, is_changed=bool(stored))
    return render(request, "sheets/editor.html", {**context, "open": request.GET.get("open")})


def _obey(
    request: HttpRequest, key: str, source: Offer | None, original: Draft | None
) -> HttpResponse:
    desk, button = Desk(request.session), request.POST.get("do", "")
    if button == "discard":
        return _discard(request, key, original is not None)
    draft = Draft.read(request.POST)
    line = edits.press(draft, button)
    reading, is_changed = read_draft(draft), draft != original
    if _is_too_many(request, button, is_changed):
        text = _("Your network has written too many sheets in this hour. Try again later.")
        return notice(request, _("House rules"), text, status=429)
    if is_changed:
        desk.put(key, draft.encoded, reading.design, bool(reading.faults))
    else:
        desk.discard(key)
    if button in SOLVING and not reading.faults:
        solving.ask_for(reading.design, request.user)
    dice = sample.press(sample.read(request.POST.get("dice", "")), button)
    context = _context(source, draft, reading, dice, is_changed)
    context["asked_to_solve"] = button == "solve"
    if wants_json(request):
        html = render_to_string("sheets/_editor.html", context, request)
        return JsonResponse({"html": html, "line": line})
    if button == "solve":
        return render(request, "sheets/editor.html", context)
    if button not in FINISHING:
        is_moved = button.startswith(("up ", "down "))
        address = with_query(request.path, open=line if is_moved else "", dice=sample.written(dice))
        return redirect(f"{address}#{next(iter(reading.faults), line or 'preview')}")
    if not reading.faults:
        try:
            return _finish(request, button, key, source, reading, is_changed)
        except keeping.NameTaken as fault:
            reading.faults[draft.heading.field("name")] = fault.messages[0]
        except Refusal as refusal:
            context["problem"] = explain(refusal)
    context["mend"] = next(iter(reading.faults), "")
    return render(request, "sheets/editor.html", context, status=400)


def _context(
    source: Offer | None, draft: Draft, reading: Reading, dice: Dice, is_changed: bool
) -> dict[str, object]:
    return {
        "source": source,
        "outline": Outline(draft, reading),
        "dice": dice,
        "is_changed": is_changed,
        "best": None if reading.faults else best_play(reading.design),
    }


def _is_too_many(request: HttpRequest, button: str, is_changed: bool) -> bool:
    """Counts what makes a row for someone with no account: a session, or a sheet set aside."""
    makes_row = (is_changed and not request.session.keys()) or button.startswith("keep")
    if request.user.is_authenticated or not makes_row:
        return False
    sender = f"sheets:{client_address(request)}"
    return not within_limit(sender, limits.ANONYMOUS_SHEETS_PER_HOUR, HOUR)


def _discard(request: HttpRequest, key: str, has_source: bool) -> HttpResponse:
    if not is_confirmed(request):
        question, answer = _("Undo all your changes?"), _("Yes, undo them")
        consequence = _("The changes that you have not saved will be lost.")
        return ask_first(request, question, consequence, answer, request.path, ("do",))
    Desk(request.session).discard(key)
    return redirect(request.path if has_source else "sheets")


def _finish(
    request: HttpRequest,
    button: str,
    key: str,
    source: Offer | None,
    reading: Reading,
    is_changed: bool,
) -> HttpResponse:
    design = reading.design
    if button in ELSEWHERE:
        named = DRAFT + key if is_changed else key
        page = ELSEWHERE[button]
        if button == "bots" and source and not is_changed:
            page = f"{source.listing.name}_new"
        return redirect(with_query(reverse(page), game=named))
    if button == "try":
        seat = own_seat(visitor_of(request).user)
        return casual.start(request, house_listing(design), [seat], tries=key)
    if not request.user.is_authenticated:
        return to_log_in(request, keeping.set_aside(design).token)
    if source and source.kept and button == "keep":
        kept, news = keeping.change(user_of(request), source.kept.pk, design)
    else:
        is_borrowed_name = bool(source and house_listing(design).title == source.listing.title)
        kept, news = keeping.keep(user_of(request), design, numbering=is_borrowed_name), []
    offer = own_offer(kept)
    Desk(request.session).note_kept(design, offer.key)
    for line in (_("“%(sheet)s” is saved.") % {"sheet": offer.listing.title}, *news):
        messages.success(request, line)
    return redirect(offer.url)
