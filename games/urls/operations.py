from django.urls import path

from games.views.health import health

urlpatterns = [path("healthz", health)]
