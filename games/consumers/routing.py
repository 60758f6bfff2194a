from channels.security.websocket import WebsocketDenier
from django.urls import re_path

from games.consumers.game import GameConsumer
from games.consumers.leaderboard import LeaderboardConsumer
from games.consumers.race import RaceConsumer

routes = [
    re_path(r"^ws/games/(?P<game_id>[0-9A-Za-z]+)/$", GameConsumer.as_asgi()),
    re_path(r"^ws/races/(?P<code>[^/]+)/$", RaceConsumer.as_asgi()),
    re_path(r"^ws/leaderboards/(?P<topic>.+)/$", LeaderboardConsumer.as_asgi()),
    re_path(r"", WebsocketDenier.as_asgi()),  # Channels would answer an unknown path with a 500.
]
