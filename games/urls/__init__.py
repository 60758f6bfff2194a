from games.urls import accounts, coaching, history, leaderboards, operations, play, races, rivals

urlpatterns = [
    pattern
    for area in (play, accounts, history, leaderboards, coaching, races, rivals, operations)
    for pattern in area.urlpatterns
]
