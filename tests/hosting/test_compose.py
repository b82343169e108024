"""docker-compose.yml as Compose reads it, and the Caddyfile as Caddy does. Nothing is started."""

import json
import subprocess
from urllib.parse import urlsplit

import pytest

from tests.hosting.stack import caddy_program, caddyfile, compose

pytestmark = pytest.mark.usefixtures("proxy_programs")

SERVERS = ["server1", "server2"]


def adapted(tmp_path, **settings):
    caddy = compose(**settings)["services"]["caddy"]
    command = [caddy_program(), "adapt", "--config", caddyfile(caddy)]
    config = json.loads(subprocess.check_output(command, env={"HOME": str(tmp_path), **caddy["environment"]}))
    assert config["admin"]["disabled"]
    [site] = config["apps"]["http"]["servers"].values()
    return site


def test_only_the_proxy_is_published_and_it_cannot_reach_the_database():
    config = compose()
    services = config["services"]
    assert [name for name, service in services.items() if service.get("ports")] == ["caddy"]
    assert not services["caddy"]["networks"].keys() & services["postgres"]["networks"].keys()
    assert all(config["networks"][name]["internal"] for name in services["postgres"]["networks"])


def test_every_service_has_a_health_check_and_the_games_are_on_a_volume():
    services = compose()["services"]
    assert [name for name, service in services.items() if service["healthcheck"]["test"]] == sorted(services)
    assert [(each["type"], each["source"]) for each in services["postgres"]["volumes"]] == [("volume", "games")]


def test_the_servers_log_in_to_the_database_with_whatever_password_is_set():
    services = compose(POSTGRES_PASSWORD="a@b/c")["services"]
    postgres = services["postgres"]["environment"]
    for name in SERVERS:
        environment = services[name]["environment"]
        url = urlsplit(environment["MINIPOLY_DATABASE"])
        assert (url.username, url.hostname, url.path[1:]) == (
            postgres["POSTGRES_USER"],
            "postgres",
            postgres["POSTGRES_DB"],
        )
        assert environment["PGPASSWORD"] == postgres["POSTGRES_PASSWORD"] == "a@b/c"


def test_without_a_domain_the_proxy_serves_any_name_on_one_port(tmp_path):
    site = adapted(tmp_path)
    assert site["listen"] == ["0.0.0.0:80"]
    assert not any("host" in match for route in site["routes"] for match in route.get("match", []))


def test_a_domain_name_turns_on_https(tmp_path):
    site = adapted(tmp_path, MINIPOLY_DOMAIN="games.example.org")
    assert site["listen"] == ["0.0.0.0:443"]
    assert site["routes"][0]["match"] == [{"host": ["games.example.org"]}]
    assert "automatic_https" not in site


@pytest.mark.parametrize(("public", "dialled"), [({}, 8443), ({"MINIPOLY_PUBLIC_HTTPS_PORT": "443"}, 443)])
def test_the_proxy_listens_on_the_https_port_that_visitors_dial(tmp_path, public, dialled):
    settings = {"MINIPOLY_DOMAIN": "games.example.org", "MINIPOLY_HTTPS_PORT": "8443", **public}
    _, https = compose(**settings)["services"]["caddy"]["ports"]
    assert (https["published"], https["target"]) == ("8443", dialled)
    assert adapted(tmp_path, **settings)["listen"] == [f"0.0.0.0:{dialled}"]


def test_visitors_arrive_over_ipv6_unless_it_is_turned_off():
    assert compose()["networks"]["public"]["enable_ipv6"] is True
    assert not compose(MINIPOLY_IPV6="false")["networks"]["public"].get("enable_ipv6")


def test_every_file_from_the_host_is_labelled_for_selinux():
    volumes = [volume for service in compose()["services"].values() for volume in service.get("volumes", [])]
    assert {volume["bind"].get("selinux") for volume in volumes if volume["type"] == "bind"} == {"z"}
