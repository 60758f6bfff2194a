from django.urls import path

from games.views import daily, leaderboards

urlpatterns = [
    path("leaderboard/", leaderboards.classic_page, name="leaderboard"),
    path("daily/", daily.daily_page, name="daily"),
    path("daily/<str:day>/", daily.daily_page, name="daily"),
    path("api/leaderboard", leaderboards.classic_rows),
    path("api/daily/<str:day>/leaderboard", leaderboards.daily_rows),
]
