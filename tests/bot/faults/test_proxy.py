"""Reaching Telegram through a proxy."""

import os

import pytest
from click.testing import CliRunner

from bot.cli import main
from bot.settings import ENV_FILE, VARIABLES
from bot.transport.proxy import find_proxy
from tests.harness import free_port
from tests.samples import SCAM
from tests.socks import SocksProxy

PASSWORD = "hunter2"


@pytest.fixture(autouse=True)
def only_the_tests_settings(telegram, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in list(os.environ):
        if name.lower().endswith("_proxy") or name in VARIABLES:
            monkeypatch.delenv(name)
    monkeypatch.setenv("TELEGRAM_API_URL", telegram.url)
    monkeypatch.setenv("TELEGRAM_BOT_TOKEN", telegram.token)


@pytest.fixture
def proxy(telegram):
    with SocksProxy(telegram) as proxy:
        yield proxy


def command(name, **env):
    return CliRunner().invoke(main, [name], env=env, catch_exceptions=False)


def test_the_bot_serves_through_a_proxy_named_in_the_env_file(telegram, host, proxy, spammer):
    proxy.login = ("me", f"{PASSWORD}/@")
    (host.folder / ".env").write_text(f"ALL_PROXY=socks5h://me:{PASSWORD}%2F%40@{proxy.address}")
    group = telegram.group("Allotments")
    group.add_bot()
    scam = group.say(spammer, SCAM)
    closed = f"localhost:{free_port()}"  # so that only the proxy leads to the fake
    host.start(TELEGRAM_API_URL=f"http://{closed}")
    telegram.wait_for(lambda: scam.replies, 30)
    host.stop()
    assert proxy.asked_for == {closed}
    assert PASSWORD not in host.log


@pytest.mark.parametrize("scheme", ["socks5", "socks5h"])
@pytest.mark.parametrize("variable", ["ALL_PROXY", "all_proxy", "HTTP_PROXY"])
def test_the_doctor_goes_through_it(telegram, proxy, scheme, variable):
    result = command("doctor", **{variable: f"{scheme}://{proxy.address}"})
    assert result.exit_code == 0, result.output
    assert proxy.asked_for == {telegram.url.removeprefix("http://")}


@pytest.mark.parametrize(
    ("saved", "environment", "chosen"),
    [
        ("", {}, ""),
        ("", {"HTTPS_PROXY": "socks5h://a:1"}, "socks5h://a:1"),
        ("HTTPS_PROXY=socks5://a:1", {}, "socks5://a:1"),
        ("https_proxy=a:1", {}, "http://a:1"),
        ("HTTP_PROXY=http://a:1", {}, ""),
        ("ALL_PROXY=socks5://a:1", {"ALL_PROXY": "socks5://b:2"}, "socks5://b:2"),
        ("ALL_PROXY=socks5://a:1", {"ALL_PROXY": ""}, "socks5://a:1"),
        ("HTTPS_PROXY=socks5://a:1", {"ALL_PROXY": "socks5://b:2"}, "socks5://a:1"),
        ("NO_PROXY=localhost, example.org", {"ALL_PROXY": "socks5://a:1"}, ""),
        ("NO_PROXY=*", {"ALL_PROXY": "junk"}, ""),
    ],
)
def test_which_proxy_serves_an_https_address(monkeypatch, saved, environment, chosen):
    ENV_FILE.write_text(saved)
    for variable, value in environment.items():
        monkeypatch.setenv(variable, value)
    assert find_proxy("https://api.example.org") == chosen


def test_an_exempt_server_is_reached_directly(proxy):
    result = command("doctor", ALL_PROXY=f"socks5://{proxy.address}", NO_PROXY="127.0.0.1")
    assert (result.exit_code, proxy.asked_for) == (0, set())


@pytest.mark.parametrize("name", ["run", "doctor"])
@pytest.mark.parametrize(
    ("variable", "address"),
    [
        ("ALL_PROXY", f"socks4://me:{PASSWORD}@127.0.0.1:1"),
        ("HTTPS_PROXY", f"socks://me:{PASSWORD}@127.0.0.1:1"),
        ("ALL_PROXY", PASSWORD),
        ("ALL_PROXY", f"socks5://me:{PASSWORD}"),
        ("ALL_PROXY", f"socks5://localhost:1/{PASSWORD}@127.0.0.1:1"),
        ("ALL_PROXY", "socks5://127.0.0.1:99999"),
        ("ALL_PROXY", "socks5://[::1"),
        ("ALL_PROXY", "socks5://"),
    ],
)
def test_an_unusable_address_gets_one_line(telegram, name, variable, address):
    result = command(name, **{variable: address})
    (line,) = result.output.splitlines()
    assert result.exit_code == 1
    assert f"{variable} is not valid" in line
    assert PASSWORD not in line
    assert telegram.calls == []


def test_the_doctor_names_a_proxy_that_refuses_the_password(proxy):
    proxy.login = ("me", "another")
    output = command("doctor", ALL_PROXY=f"socks5://me:{PASSWORD}@{proxy.address}").output
    assert f"through the proxy socks5://{proxy.address}" in output
    assert "Invalid username/password" in output
    assert PASSWORD not in output


def test_a_proxy_that_is_silent_for_a_while_costs_no_badge(
    telegram, bot, group, proxy, spammer, monkeypatch, logged, until
):
    monkeypatch.setattr("bot.transport.proxy._HANDSHAKE_WAIT", 0.5)
    monkeypatch.setattr("bot.transport.api._KEPT_OPEN", 0)  # each call then needs a handshake
    bot.restart(proxy=f"socks5://{proxy.address}")
    group.say(group.owner, "Good morning")
    proxy.silent = True
    with bot.unattended():
        scam = group.say(spammer, SCAM)
        until(lambda: logged("The proxy does not answer"), step=0.01)
    proxy.silent = False
    assert len(until(lambda: scam.replies)) == 1
