from allauth.account.decorators import secure_admin_login
from django.contrib import admin
from django.urls import include, path
from django.views.generic import RedirectView

from games.admin import fair_play

urlpatterns = [
    path("", include("games.urls")),
    # Staff sign in through the site's own form, whose failures are rate-limited.
    path("admin/login/", secure_admin_login(RedirectView.as_view(pattern_name="admin:index"))),
    path("admin/fair-play/", fair_play.report, name="fair_play"),
    path("admin/", admin.site.urls),
]

handler400 = "games.views.errors.bad_request"
handler404 = "games.views.errors.not_found"
handler500 = "games.views.errors.server_error"
