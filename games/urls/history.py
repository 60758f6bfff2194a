from django.urls import path

from games.views import history

urlpatterns = [
    path("history/", history.own, name="history"),
    path("players/<path:name>/", history.profile, name="profile"),
    path("api/history", history.rows),
]
