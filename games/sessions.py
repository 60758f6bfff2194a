"""The session engine: Django's database sessions, which also record their player."""

from typing import Any, Final

from django.contrib.sessions.backends import db

from games.live.hub import announce
from games.models.players import Session

PLAYER_KEY: Final = "player"


class SessionStore(db.SessionStore):
    @classmethod
    def get_model_class(cls) -> type[Session]:
        return Session

    def create_model_instance(self, data: dict[str, Any]) -> Session:
        session: Session = super().create_model_instance(data)  # type: ignore[assignment]
        session.player_id = data.get(PLAYER_KEY)
        return session

    def delete(self, session_key: str | None = None) -> None:
        super().delete(session_key)
        if ended := session_key or self.session_key:
            announce("session", ended)
