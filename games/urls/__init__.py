from games.urls import accounts, coaching, history, leaderboards, operations, play, races, watching

urlpatterns = [
    pattern
    for area in (play, accounts, history, leaderboards, coaching, races, watching, operations)
    for pattern in area.urlpatterns
]
