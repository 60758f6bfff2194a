from django.urls import path

from games.views import reviews

urlpatterns = [
    path("games/<slug:game_id>/review/", reviews.review_page, name="review"),
    path("api/games/<slug:game_id>/review", reviews.review),
]
