import http.client
import json
import subprocess
from urllib.parse import urlsplit

import pytest


def send(address, path, body=None, headers=None):
    connection = http.client.HTTPConnection(urlsplit(address).netloc, timeout=60)
    text = json.dumps(body) if isinstance(body, dict) else body
    connection.request("GET" if body is None else "POST", path, text, headers or {})
    response = connection.getresponse()
    return response.status, response.read().decode()


@pytest.fixture
def asia(serve, networks):
    return serve(networks / "asia.yaml")


@pytest.mark.parametrize(
    ("command", "body", "arguments"),
    [
        ("query", {}, []),
        ("query", {"targets": ["Cancer=yes", "Asia"]}, ["Cancer=yes", "Asia"]),
        ("map", {"top": 3}, ["--top", "3"]),
        ("explain", {"target": "Cancer", "state": "yes"}, ["Cancer=yes"]),
        ("suggest", {"target": "Cancer", "top": 2}, ["Cancer", "--top", "2"]),
    ],
)
def test_answers_are_the_commands_own(asia, program, networks, command, body, arguments):
    line = [program, command, networks / "asia.yaml", *arguments, "--given", "XRay=yes", "--format", "json"]
    printed = subprocess.run(line, capture_output=True, text=True, check=True).stdout
    assert send(asia, f"/api/{command}", {"given": {"XRay": "yes"}, **body}) == (200, printed)


def test_a_variables_table(asia):
    variable = json.loads(send(asia, "/api/variable", {"name": "Dyspnoea"})[1])
    assert variable["parents"] == ["Either", "Bronchitis"]
    assert variable["rows"][1] == {"given": ["yes", "no"], "probabilities": [0.7, 0.3]}


@pytest.mark.parametrize(
    ("body", "status", "words"),
    [
        ({"given": {"Smokr": "yes"}}, 400, "did you mean 'Smoker'?"),
        ({"given": ["Smoker"]}, 400, "'given' must be an object"),
        ({"evidence": {}}, 400, "takes no 'evidence'"),
        ("{", 400, "must be a JSON object"),
        ("[" * 5000, 400, "nested too deeply"),
        ({"given": {"Cancer": "yes", "Either": "no"}}, 409, '"contradiction":["Cancer","Either"]'),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_questions_are_explained(asia, body, status, words):
    answer = send(asia, "/api/query", body)
    assert answer[0] == status and words in answer[1]


def test_a_long_request_is_read_whatever_its_content_type(asia):
    body = "{" + " " * 20000 + "}"
    assert send(asia, "/api/query", body, {"Content-Type": "application/x-www-form-urlencoded"})[0] == 200


def test_only_this_site_is_served(asia):
    assert asia.startswith("http://127.0.0.1:")
    assert send(asia, "/api/status", headers={"Host": "localhost:9", "Origin": "http://localhost:9"})[0] == 200
    for host in ["other.invalid", "localhost.other.invalid", "localhost:80@other.invalid", ""]:
        assert send(asia, "/api/network", headers={"Host": host})[0] == 403
    for origin in ["http://other.invalid", "http://127.0.0.1:1", "null"]:
        assert send(asia, "/api/query", {}, {"Origin": origin})[0] == 403


def test_no_other_file_is_served(asia):
    assert send(asia, "/main.js")[0] == 200
    for path in ["/asia.yaml", "/../networks/asia.yaml", "/%2e%2e/CMakeLists.txt", "/api/nothing"]:
        assert send(asia, path)[0] == 404


def test_a_large_request_is_refused_unread(asia):
    assert send(asia, "/api/query", "", {"Content-Length": str(2**40)})[0] == 413
    assert send(asia, "/api/query", "", {"Transfer-Encoding": "chunked"})[0] == 411
    assert send(asia, "/api/query", "", {"Content-Encoding": "gzip"})[0] == 411


def test_a_costly_request_is_refused(serve, networks):
    address = serve(networks / "item_response.yaml", "--max-seconds", "1e-9")
    status, text = send(address, "/api/query", {"given": {"Ann_Q1": "correct"}})
    assert (status, json.loads(text)["kind"]) == (422, "too_costly")


def test_a_port_in_use_is_an_error(asia, program, networks):
    line = [program, "serve", networks / "asia.yaml", "--port", str(urlsplit(asia).port)]
    second = subprocess.run(line, capture_output=True, text=True, timeout=60)
    assert second.returncode == 1 and "already in use" in second.stderr


def test_other_commands_load_neither_the_server_nor_graphviz(program):
    libraries = subprocess.run(["ldd", program], capture_output=True, text=True, check=True).stdout
    assert "libc." in libraries
    assert not [name for name in ["httplib", "libssl", "libgvc"] if name in libraries]
