from django.urls import include, path

from games.views import account, downloads
from games.views.signing_in import SignupView

urlpatterns = [
    path("account/", account.overview, name="account"),
    path("account/privacy/", account.privacy, name="privacy"),
    path("account/delete/", account.delete, name="delete_account"),
    path("account/games.json", downloads.download, {"suffix": "json"}, name="download_json"),
    path("account/games.csv", downloads.download, {"suffix": "csv"}, name="download_csv"),
    path("accounts/signup/", SignupView.as_view()),
    path("accounts/", include("allauth.urls")),
]
