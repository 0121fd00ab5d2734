"""Nobody gets in."""

import json
import shutil

import pytest

from campaigns import begin_fight
from rulewright import Campaign
from rulewright.campaign import library
from rulewright.errors import InputError
from rulewright.web import server as serving
from rulewright.web.app_state import AppState
from rulewright.web.keys import Keys
from serving import Server
from support import ROOT, hero, orc


def test_it_listens_on_loopback_by_default():
    with serving.listen([0], lan=False) as listening:
        host, port = listening.getsockname()
        assert host == "127.0.0.1"
        with pytest.raises(InputError, match=f"{port} cannot be used"):
            serving.listen([port], lan=False)


@pytest.mark.parametrize("host", ["evil.example", "127.0.0.1.evil.example", "localhost@evil.example", "192.0.2.7"])
def test_another_name_for_this_machine_is_refused(server, host):
    assert server.http.get("/api/campaigns", headers={"Host": host}).status_code == 403
    assert server.socket_answer(Host=host) == 403


@pytest.mark.parametrize("origin", ["http://evil.example", "null", "http://127.0.0.1:1"])
def test_another_sites_page_can_do_nothing(server, origin):
    server.begin([hero()], [orc()])
    reply = server.http.post("/api/commands", json={"line": "kill hero"}, headers={"Origin": origin})
    assert (reply.status_code, server.socket_answer(Origin=origin)) == (403, 403)
    assert server.creature("Hero")["status"] == "up"
    assert server.socket_answer(Origin=server.url) == 101


def test_a_body_past_the_limit_is_refused_with_or_without_its_length(server):
    headers = {"Content-Type": "application/json"}
    assert server.http.post("/api/commands", content=b" " * 2_000_001, headers=headers).status_code == 413
    chunks = (b" " * 100_001 for _ in range(20))
    assert server.http.post("/api/commands", content=chunks, headers=headers).status_code == 413


@pytest.mark.parametrize("key", ["", "guess"])
def test_on_a_network_nothing_opens_without_a_secret(lan, key):
    paths = ("/", "/players", "/api/players", "/api/campaign", "/api/openapi.json", "/static/app.css")
    assert {lan.client(key).get(path).status_code for path in paths} == {401}
    assert lan.socket_answer(Authorization=f"Bearer {key}") == 403


def test_the_players_secret_opens_only_their_view(lan):
    lan.begin([hero()], [orc()])
    player, before = lan.client(lan.keys["players"]), lan.get("campaign")
    routes = [(way, f"/api{path}") for path, ways in lan.get("openapi.json")["paths"].items() for way in ways]
    routes += [("get", path) for path in ("/", "/fight", "/history", "/picture", "/players/%2e%2e/fight")]
    routes += [("post", "/api/players"), ("post", "/_nicegui/client/x/upload/1")]
    opened = [route for route in routes if player.request(*route, json={"line": "kill orc"}).status_code != 403]
    assert opened == [("get", "/api/players")]
    assert lan.keys["gm"] not in player.get("/players").raise_for_status().text
    assert lan.get("campaign") == before


def test_a_link_trades_its_secret_for_a_cookie(lan):
    visitor = lan.client()
    assert visitor.get("/fight", params={"key": lan.keys["players"]}).headers["location"] == "/players"
    assert [visitor.get(path).status_code for path in ("/players", "/fight")] == [200, 403]
    assert visitor.get(f"{lan.url}//evil.example", params={"key": lan.keys["gm"]}).headers["location"] == "/"


@pytest.mark.parametrize("browser", [True, False])
def test_the_gms_link_is_never_printed_with_the_qr_code(capsys, browser):
    app_state = AppState()
    app_state.port, app_state.lan_address = 8420, "127.0.0.1"
    serving.announce(app_state, browser)
    printed = capsys.readouterr().out
    assert app_state.links.players in printed
    has_code, has_gms_key = printed.count("\n") > 15, Keys.load().gm in printed
    assert (has_code, has_gms_key) == (browser, not browser)


def test_a_players_link_is_for_one_campaign(lan):
    lan.post("campaigns", name="Fridays")
    fridays = lan.client(lan.keys["players"])
    lan.post("campaigns", name="Sundays")
    for path in ("/players", "/api/players", "/players/picture"):
        reply = fridays.get(path)
        assert (reply.status_code, "Sundays" in reply.text) == (403, False)
    assert lan.socket_answer(**fridays.headers) == 403
    assert lan.client(lan.keys["players"]).get("/api/players").json()["campaign"] == "Sundays"
    lan.post("campaigns/open", name="fridays")
    assert fridays.get("/api/players").json()["campaign"] == "Fridays"


def test_links_last_until_they_are_renewed_with_or_without_lan(home):
    with Server(home, "--lan") as first:
        first.post("campaigns", name="Fridays")
        # The link that was printed before there was a campaign is now its own.
        assert first.keys["players"] in first.links["players"]
        keys = first.keys
    with Server(home, "--lan") as again:
        assert again.keys == keys
        Server(home, "--new-links").kill()
        assert {again.client(key).get("/api/players").status_code for key in keys.values()} == {401}


@pytest.mark.parametrize(
    ("way", "path", "body"),
    [
        ("POST", "commands", {"line": "add FILE"}),
        ("POST", "party", {"creature": "FILE"}),
        ("POST", "party", {"creature": "../../../../../../../../../..FILE"}),
        ("POST", "encounters", {"name": "A", "foes": [{"creature": "FILE"}]}),
        ("POST", "encounters", {"name": "A", "foes": [], "tables": "FILE"}),
        ("PUT", "rules", {"extends": "FILE"}),
    ],
)
def test_a_request_cannot_name_a_file_outside_the_data_folder(server, tmp_path, way, path, body):
    server.begin([hero()], [orc()], "shadowdark")
    file, replies = tmp_path / "private.toml", []
    for text in ('name = "hunter2"\nac = "hunter2"\nextends = "hunter2"', 'name = "hunter2"\nac = 9\nhp = 9', None):
        file.write_text(text) if text else file.unlink()
        reply = server.http.request(way, f"/api/{path}", json=json.loads(json.dumps(body).replace("FILE", str(file))))
        replies.append((reply.status_code, reply.json()["detail"]))
    assert len(set(replies)) == 1
    assert replies[0][0] == 400
    assert "reads only .toml files in" in replies[0][1]


def test_an_import_cannot_name_one_either(server, tmp_path):
    server.begin([hero()], [orc()])
    export = server.get("export")
    export["encounters"][0]["keys"]["foes"] = [{"creature": str(tmp_path / "private.toml")}]
    assert "reads only" in server.http.post("/api/campaigns/import", json=export).json()["detail"]


def test_the_data_folder_and_the_files_that_a_campaign_has_already_are_read(home, tmp_path):
    shutil.copy(ROOT / "examples" / "shadowdark-tables.toml", tmp_path / "tables.toml")
    library.create(path := tmp_path / "mine.rulewright", "Mine", {"rules": "shadowdark"}, "fighter")
    begin_fight(Campaign(path), tables="tables.toml")
    (home / "wren.toml").write_text('name = "Wren"\nac = 14\nhp = 9\n')
    with Server(home) as server:
        assert server.play("add wren.toml to party")["creatures"][-1]["name"] == "Wren"
