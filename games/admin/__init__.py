"""The staff's pages. Deals and logs have none: staff see no more of a deal than anyone else."""

from django.conf import settings
from django.contrib import admin

from games.admin import addresses, games, groups, players, sign_up_links

__all__ = ["addresses", "games", "groups", "players", "sign_up_links"]

admin.site.site_header = admin.site.site_title = settings.SITE_NAME
admin.site.enable_nav_sidebar = False
