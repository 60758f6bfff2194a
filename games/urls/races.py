from django.urls import path

from games.views import race_pages, races

urlpatterns = [
    path("races/", race_pages.index, name="races"),
    path("races/lists/", race_pages.lists),
    path("races/<str:code>/", race_pages.race_page, name="race"),
    path("api/races", races.create),
    path("api/races/quick", races.quick),
    path("api/races/<str:code>", races.state),
    path("api/races/<str:code>/join", races.join),
    path("api/races/<str:code>/start", races.start),
    path("api/races/<str:code>/leave", races.leave),
    path("api/races/<str:code>/settings", races.settings),
    path("api/races/<str:code>/bots", races.add_bot),
    path("api/races/<str:code>/remove", races.remove),
    path("api/races/<str:code>/rematch", races.rematch),
]
