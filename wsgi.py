"""The site, for any WSGI host: `wsgi:app`."""

from make10web import create_app

app = create_app()
