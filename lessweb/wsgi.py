import os
from importlib import import_module

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "lessweb.settings")
application = get_wsgi_application()
import_module("lessweb.urls")  # Once, before the server forks, and not in each first request.
