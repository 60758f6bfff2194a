from django.urls import path
from django.views.generic import TemplateView

from games.views import play

urlpatterns = [
    path("", play.home, name="home"),
    path("games/<slug:game_id>/", play.game_page, name="game"),
    path("rules/", TemplateView.as_view(template_name="rules.html"), name="rules"),
    path("api/games", play.create),
    path("api/games/in-hand", play.in_hand),
    path("api/games/<slug:game_id>", play.state),
    path("api/games/<slug:game_id>/replay", play.replay),
    path("api/games/<slug:game_id>/summary", play.summary),
]
