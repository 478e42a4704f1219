"""Stores caches and web sessions, under names that have a lock word wherever an application can choose them."""

import sys
import uuid

import django.conf
import flask
import flask_session
import redis
from django.contrib.sessions.backends.cache import SessionStore
from django.core.cache import cache
from dogpile.cache import make_region

port = int(sys.argv[1])

backend = {"BACKEND": "django.core.cache.backends.redis.RedisCache", "LOCATION": f"redis://127.0.0.1:{port}"}
django.conf.settings.configure(SECRET_KEY="test", CACHES={"default": backend})
cache.set("lock:front-door", {"brand": "Yale"})
cache.set("lock:serial", str(uuid.uuid4()))
cache.set("lock:count", 17)
session = SessionStore()
session["user"] = "ada"
session.save()

region = make_region().configure("dogpile.cache.redis", arguments={"host": "127.0.0.1", "port": port})
region.set("user:7", "ada")
region.set("lock:back-door", "Yale")

app = flask.Flask(__name__)
app.config.update(SESSION_TYPE="redis", SESSION_REDIS=redis.Redis("127.0.0.1", port), SESSION_KEY_PREFIX="lock-shop:")
flask_session.Session(app)
with app.test_request_context():
    flask.session["user"] = "ada"
    app.process_response(flask.Response())
