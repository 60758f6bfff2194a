"""One set of settings for every site. What differs between sites comes from the environment."""

from addiction_site.settings.accounts import *
from addiction_site.settings.application import *
from addiction_site.settings.deployment import *
