from django.contrib import admin
from django.urls import include, path

urlpatterns = [
    path("", include("games.urls")),
    path("admin/", admin.site.urls),
]

handler400 = "games.views.errors.bad_request"
handler404 = "games.views.errors.not_found"
