"""The trainer's page, and the answer to each move."""

import json
from urllib.parse import urlencode

import chess
from fastapi import APIRouter, Request
from starlette.responses import JSONResponse, Response

from flagfall.club.arenas.service import Arenas
from flagfall.club.arenas.standings_slices import about
from flagfall.club.puzzles.service import Answer, Trainer
from flagfall.i18n import msg
from flagfall.rules.game.typed_moves import PromotionNeeded
from flagfall.rules.puzzles.puzzle import judge
from flagfall.rules.refusal import Refused
from flagfall.web.puzzles.guest import guest_of, remember
from flagfall.web.puzzles.view import in_words, view_of
from flagfall.web.server.fields import Sent
from flagfall.web.server.render import page
from flagfall.web.server.site import The, Viewer

LONGEST_MOVE = 12

router = APIRouter()


@router.get("/train")
async def train(
    request: Request, arenas: The[Arenas], trainer: The[Trainer], viewer: Viewer, arena: str = ""
) -> Response:
    waits_in = await arenas.look_as(viewer, arena, about(viewer)) if arena else None
    puzzle, solver = await trainer.puzzle_for(viewer, guest_of(request))
    view, board = view_of(Answer(puzzle, judge(puzzle, []), solver)), puzzle.board()
    response = page(
        "puzzles/page.html",
        viewer,
        id=puzzle.id,
        credit=puzzle.credit,
        view=view,
        state=json.dumps(view),
        colour=chess.COLOR_NAMES[board.turn],
        pieces=in_words(board),
        arena=waits_in,
        next=f"/train?{urlencode({'arena': arena})}" if arena else "/train",
    )
    if viewer is None:
        remember(response, solver)
    return response


@router.post("/train/answer")
async def answer(request: Request, trainer: The[Trainer], viewer: Viewer, sent: Sent) -> Response:
    give_up = sent.flag("give_up")
    tries = sent["played"].split() + ([] if give_up else [sent["move"].strip()])
    if not all(0 < len(text) <= LONGEST_MOVE for text in tries):
        raise Refused(msg("Type one move, like e4, Nf3 or g1f3."))
    try:
        answer = await trainer.answer(viewer, sent["puzzle"], tries, guest_of(request), give_up=give_up)
    except PromotionNeeded as unfinished:
        return JSONResponse({"error": str(unfinished), "promote": unfinished.squares}, 400)
    response = JSONResponse(view_of(answer))
    if viewer is None and answer.solver:
        remember(response, answer.solver)
    return response
