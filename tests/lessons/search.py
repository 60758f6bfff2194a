"""The rules and a search, written afresh to judge the lessons. A board's slots are "7D" or "--"."""

from functools import cache

RANKS = "23456789TJQK"
GAP = "--"


def moves_on(board):
    """Each legal move, as text, with the board after it."""
    width, moves = len(board) // 4, {}
    for gap in (slot for slot, card in enumerate(board) if card == GAP):
        for source, card in enumerate(board):
            if card != GAP and (
                follows(card, board[gap - 1]) if gap % width else card.startswith("2")
            ):
                moved = list(board)
                moved[gap], moved[source] = card, GAP
                moves[f"{card}>{gap}"] = tuple(moved)
    return moves


def follows(card, before):
    return card[1] == before[1] and before[0] + card[0] in RANKS


@cache
def placed(board):
    width, cards = len(board) // 4, set()
    for start in range(0, len(board), width):
        for rank, card in zip(RANKS, board[start : start + width], strict=False):
            if card != rank + board[start][1]:
                break
            cards.add(card)
    return frozenset(cards)


def all_from(board, *, never=None, stop=lambda board: False):
    """Every board that can follow, without making the move `never` or going on past a `stop`."""
    seen, waiting = {board}, [board]
    while waiting:
        if not stop(here := waiting.pop()):
            new = {moved for move, moved in moves_on(here).items() if move != never} - seen
            seen |= new
            waiting += new
    return seen
