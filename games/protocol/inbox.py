"""News in words. None tells a result: that is for the page that it leads to."""

from datetime import date, datetime
from typing import Final

from msgspec import Struct

from games.models.groups import Group
from games.models.news import Kind, News
from games.models.players import Player
from games.names import isolated
from games.selectors.groups import gathering_race, groups_of
from games.selectors.paging import PageNumber

_CHALLENGE: Final = "/challenges/{subject}/"
#: Each kind's sentence, and where it leads.
_WORDS: Final[dict[str, tuple[str, str]]] = {
    Kind.CHALLENGE_CAME: ("{by} has challenged you.", _CHALLENGE),
    Kind.CHALLENGE_ANSWERED: ("{by} has played your challenge.", _CHALLENGE),
    Kind.CHALLENGE_DECLINED: ("{by} has declined your challenge.", _CHALLENGE),
    Kind.CHALLENGE_CLOSED: ("A challenge of yours has closed. See how it went.", _CHALLENGE),
    Kind.CUP_ENDED: ("The cup of {week} has ended. See where you came.", "/cup/{subject}/"),
    Kind.GHOST_BEATEN: ("{by} has beaten your ghost. Race theirs.", "/ghosts/{subject}/"),
    Kind.GROUP_JOINED: ("{by} has joined {group}.", "{home}"),
    Kind.GROUP_INHERITED: ("You are now the owner of {group}.", "{home}"),
    Kind.GROUP_RACE: ("{by} started a race for {group}.", "{home}"),
}


class InboxQuery(Struct):
    page: PageNumber = 1


class NewsRow(Struct):
    text: str
    url: str
    at: datetime
    read: bool


class NewsRows(Struct):
    rows: list[NewsRow]


class Unread(Struct):
    unread: int


def news_rows(news: list[News], reader: Player) -> list[NewsRow]:
    groups = groups_of(reader).filter(is_closed=False).in_bulk({each.subject for each in news})
    return [_row(each, groups.get(each.subject)) for each in news]


def _row(news: News, group: Group | None) -> NewsRow:
    """A group is named only to those who are still in it."""
    facts = {
        "by": isolated(news.by.label) if news.by else "Someone",
        "subject": news.subject,
        "group": f"“{isolated(group.name)}”" if group else "a group that you were in",
        "home": group.get_absolute_url() if group else "/groups/",
    }
    if news.kind == Kind.CUP_ENDED:
        monday = date.fromisoformat(news.subject)
        facts["week"] = f"{monday.day} {monday:%B}"
    if news.kind == Kind.GROUP_RACE and group and (race := gathering_race(group)):
        facts["home"] = race.get_absolute_url()
    text, url = (words.format_map(facts) for words in _WORDS[news.kind])
    return NewsRow(text, url, news.at, news.is_read)
