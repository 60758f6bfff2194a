from datetime import date
from typing import Any

from allauth.core import context
from django import forms
from django.contrib import admin
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.html import format_html

from games.admin.base import ModeratingAdmin
from games.models.sign_up_links import SignUpLink
from games.services import sign_up_links


class LinkForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        widgets = {"last_day": forms.DateInput({"type": "date"}, "%Y-%m-%d")}

    def clean_last_day(self) -> date | None:
        day: date | None = self.cleaned_data["last_day"]
        if day and day < timezone.localdate() and "last_day" in self.changed_data:
            raise ValidationError("That day is over.")
        return day


@admin.register(SignUpLink)
class SignUpLinkAdmin(ModeratingAdmin):
    list_display = ["note", "link", "accounts_made", "last_day"]
    lookups = set()
    ordering = ["-pk"]
    search_fields = ["note"]
    actions = ["revoke"]
    form = LinkForm
    view_on_site = False

    has_add_permission = admin.ModelAdmin.has_add_permission
    has_delete_permission = admin.ModelAdmin.has_delete_permission

    def get_fields(self, request: HttpRequest, obj: SignUpLink | None = None) -> list[Any]:
        return ["note", "uses", "last_day", *(["accounts_made", "is_revoked"] if obj else [])]

    def get_readonly_fields(self, request: HttpRequest, obj: SignUpLink | None = None) -> list[str]:
        """A form that was opened before the link was revoked cannot bring it back."""
        return ["accounts_made", *(["is_revoked"] if obj and obj.is_revoked else [])]

    def save_model(self, request: HttpRequest, obj: SignUpLink, form: Any, change: bool) -> None:
        obj.save(update_fields=form.changed_data if change else None)  # It may be in use meanwhile.

    @admin.action(description="Revoke", permissions=["change"])
    def revoke(self, request: HttpRequest, links: QuerySet[SignUpLink]) -> None:
        self.change_each(request, links, sign_up_links.revoke, "Revoked")

    def link(self, link: SignUpLink) -> str:
        if link.ending:
            return link.ending.capitalize()
        address = context.request.build_absolute_uri(link.get_absolute_url())
        button = '<button class="button copy" type="button">Copy</button>'
        return format_html(button + '<input readonly value="{}" aria-label="Link">', address)

    def accounts_made(self, link: SignUpLink) -> str:
        return f"{link.used} of {link.uses}"
