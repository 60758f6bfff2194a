"""What docker-compose.yml describes, without containers: two Daphnes behind Caddy, over HTTPS."""

import ssl
from contextlib import ExitStack

from tests.clients import Visitor
from tests.cluster.programs import Postgres, Proxy, Redis
from tests.command_line import succeed
from tests.servers import Site
from tests.stock import stock_site


class Cluster(ExitStack):
    def start(self, folder):
        self.postgres = self.enter_context(Postgres())
        self.redis = self.enter_context(Redis())
        self.proxy = Proxy()
        self.url = self.proxy.url
        self.postgres.create("site")
        unix_socket = f"host={self.postgres.folder}&port={self.postgres.port}"
        settings = {
            "ADDICTION_SITE_URL": f"{self.url}/",  # As it is copied from a browser.
            "ADDICTION_PROXIES": "1",
            "DATABASE_URL": f"postgres://postgres@/site?{unix_socket}",
            "REDIS_URL": self.redis.url,
        }
        command = ("manage.py", "serve", "--no-migrate", "--port")
        self.servers = self.one, self.two = [Site(folder, command, **settings) for _ in range(2)]
        self.environment = self.one.environment
        succeed(self.environment, "migrate")
        stock_site(self.environment, copies=2)
        for program in (*self.servers, self.proxy.in_front_of(self.servers)):
            self.enter_context(program)
        return self

    def query(self, sql, parameters=None):
        return self.postgres.query(sql, parameters, database="site")


class ProxiedVisitor(Visitor):
    def __init__(self, url):
        super().__init__(url)
        self.http.headers["Origin"] = url  # Over HTTPS, Django wants it with every POST.

    def connect(self, path, *, on=None, **options):
        """Through the proxy, or else as the proxy would pass it `on` to one of the servers."""
        if on is None:
            trusting = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
            trusting.check_hostname, trusting.verify_mode = False, ssl.CERT_NONE
            # This client reads and writes from two threads. The tickets that TLS 1.3 sends after
            # its handshake then meet the first write, and the connection can hang.
            trusting.maximum_version = ssl.TLSVersion.TLSv1_2
            return super().connect(path, ssl=trusting, **options)
        headers = [("X-Forwarded-Proto", "https"), *options.get("headers", ())]
        origin = on.url.replace("http", "https")
        return super().connect(path, url=on.url, origin=origin, headers=headers)
