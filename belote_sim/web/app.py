"""The page, and the actions that it may ask for."""

import logging
from collections.abc import Callable
from http import HTTPStatus
from pathlib import Path
from typing import TypeVar

import jinja2
from pydantic import ValidationError
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, PlainTextResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from belote_sim.errors import InputError, StrategyError
from belote_sim.fields import JsonObject
from belote_sim.language import ENGLISH, LANGUAGES, language, say, speaking, translations_for
from belote_sim.web import asks
from belote_sim.web.asking import Asking
from belote_sim.web.coach import Coach
from belote_sim.web.keeping import DataFolder
from belote_sim.web.offer import Offer
from belote_sim.web.problems import Problems
from belote_sim.web.quiz import Practice
from belote_sim.web.reviews import Reviews
from belote_sim.web.sitting import Sitting, Stale
from belote_sim.web.waiting import Waiting

Asked = TypeVar("Asked", bound=asks.Ask)

_PACKAGE = Path(__file__).parents[1]
_STATIC = ("render/static", "web/static")  # served as they lie, so that imports are relative
_log = logging.getLogger("belote_sim")


def table_app(offer: Offer, folder: DataFolder, coach: Coach, lang: str | None) -> Starlette:
    sitting, reviews = Sitting(offer, folder, coach), Reviews(folder, coach)
    asking, practice = Asking(offer, coach), Practice(offer, folder, Problems(offer, coach))
    waiting = Waiting()

    def action(name: str, kind: type[Asked], act: Callable[[Asked], JsonObject]) -> Route:
        async def respond(request: Request) -> Response:
            try:
                ask = kind.model_validate_json(await request.body())
            except ValidationError as error:
                return PlainTextResponse(str(error), HTTPStatus.BAD_REQUEST)
            with speaking(_language_of(request, lang)), waiting.for_one_action():
                try:
                    return JSONResponse(await run_in_threadpool(act, ask))
                except Stale:
                    return JSONResponse(sitting.look() | {"was_stale": True})
                except (InputError, StrategyError, OSError) as error:
                    return JSONResponse({"refusal": _refusal(error)})

        return Route(f"/api/{name}", respond, methods=["POST"])

    def page(request: Request) -> Response:
        with speaking(_language_of(request, lang)):
            return HTMLResponse(_page(offer))

    async def status(_: Request) -> Response:
        return JSONResponse({"is_compiling": waiting.is_compiling})

    return Starlette(
        routes=[
            Route("/", page),
            Route("/api/status", status),
            action("table", asks.Ask, sitting.look),
            action("new-match", asks.NewMatch, sitting.new_match),
            action("move", asks.MyMove, sitting.move),
            action("bot-move", asks.AtRevision, sitting.bot_move),
            action("take-back", asks.AtRevision, sitting.take_back),
            action("hint", asks.AtRevision, sitting.hint),
            action("go-on", asks.AtRevision, sitting.go_on),
            action("play-on", asks.PlayOn, sitting.play_on),
            action("steps", asks.FinishedDeal, reviews.steps),
            action("review", asks.FinishedDeal, reviews.review),
            action("progress", asks.Ask, reviews.progress),
            action("calls", asks.AboutCalls, asking.calls),
            action("seats", asks.AboutDeal, asking.seats),
            action("about-a-turn", asks.AboutTurn, asking.about_a_turn),
            action("about-a-deal", asks.DealQuestion, asking.about_a_deal),
            action("quiz", asks.Ask, practice.look),
            action("new-problem", asks.NewProblem, practice.new_problem),
            action("choose", asks.Choice, practice.choose),
            action("for-a-sheet", asks.NewProblem, practice.for_a_sheet),
            *(Mount(f"/{path}", StaticFiles(directory=_PACKAGE / path)) for path in _STATIC),
        ]
    )


def _language_of(request: Request, usual: str | None) -> str:
    """The one in the address, or else that of `--lang`, or else the browser's."""
    accepted = request.headers.get("accept-language", "").split(",")
    wishes = [request.query_params.get("lang"), usual, *(each.strip()[:2] for each in accepted)]
    return next((wish for wish in wishes if wish in LANGUAGES), ENGLISH)


def _refusal(error: Exception) -> str:
    """A bot's failure may name its cards, so only the terminal gets that."""
    if isinstance(error, InputError):
        return str(error)
    _log.warning("Error: %s", error)
    if isinstance(error, StrategyError):
        return say("A bot has failed. The terminal says how.")
    return say("A file could not be read or written. The terminal says why.")


def _page(offer: Offer) -> str:
    scripts = (file for path in _STATIC for file in (_PACKAGE / path).glob("*.js"))
    words = translations_for("".join(file.read_text(encoding="utf-8") for file in scripts))
    loader = jinja2.PackageLoader("belote_sim.web", ".")
    environment = jinja2.Environment(loader=loader, autoescape=True)
    environment.policies["json.dumps_kwargs"] = {}  # the offer keeps its order
    template = environment.get_template("page.html")
    return template.render(say=say, lang=language(), words=words, offer=offer.described())
