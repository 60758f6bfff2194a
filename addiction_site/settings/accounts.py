"""Who is who: sessions and sign-in."""

AUTH_USER_MODEL = "games.User"

SESSION_ENGINE = "games.sessions"
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60
