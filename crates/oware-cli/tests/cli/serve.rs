//! `oware serve` over plain HTTP. `python/tests/page` uses the page itself.

use std::{
    collections::HashSet,
    io::{BufRead, BufReader, Read, Write},
    net::TcpStream,
    process::Child,
};

use oware_core::{Game, Rules, random};
use serde_json::{Value, json};

use crate::harness::{Sandbox, TINY};

pub struct Server {
    child: Child,
    address: String,
}

impl Server {
    pub fn start(sandbox: &Sandbox, arguments: &str) -> Self {
        let mut child = sandbox.command(&format!("serve {arguments} --port 0")).spawn().unwrap();
        let mut url = String::new();
        BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut url).unwrap();
        let address = url.trim().trim_start_matches("http://").trim_end_matches('/').to_owned();
        assert!(address.starts_with("127.0.0.1:"), "{url}");
        Self { child, address }
    }

    fn open(&self, request: &str, headers: &str, body: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        let length = body.len();
        let head = format!(
            "{request} HTTP/1.1\r\n{headers}\r\nContent-Length: {length}\r\nConnection: close\r\n\r\n"
        );
        // A refusal can come before the whole body has been sent.
        stream.write_all((head + body).as_bytes()).ok();
        stream
    }

    fn send(&self, request: &str, headers: &str, body: &str) -> (u16, String) {
        let mut response = Vec::new();
        self.open(request, headers, body).read_to_end(&mut response).ok();
        let response = String::from_utf8(response).unwrap();
        (response[9..12].parse().unwrap(), response.split_once("\r\n\r\n").unwrap().1.to_owned())
    }

    fn post(&self, path: &str, body: &Value) -> (u16, String) {
        self.send(&format!("POST /api/{path}"), "Host: localhost", &body.to_string())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

#[test]
fn other_names_and_other_sites_are_refused() {
    let server = Server::start(&Sandbox::new(), "--allow-host Board.test");
    for (headers, status) in [
        ("Host: localhost:1", 200),
        ("Host: [::1]:1", 200),
        ("Host: board.test:1\r\nOrigin: http://board.test:1", 200),
        ("Host: other.test", 403),
        ("Host: localhost.other.test", 403),
        ("Host: other.test@localhost", 403),
        ("Host: 192.0.2.1", 403),
        ("Accept: */*", 403),
        ("Host: localhost:1\r\nOrigin: http://other.test", 403),
        ("Host: localhost:1\r\nOrigin: http://localhost:2", 403),
        ("Host: localhost:1\r\nOrigin: null", 403),
    ] {
        for request in ["GET /", "GET /api/setup"] {
            assert_eq!(server.send(request, headers, "").0, status, "{headers}");
        }
    }
    let port = server.address.rsplit(':').next().unwrap();
    Sandbox::new().refuses(&format!("serve --port {port}"), "choose another --port");
}

#[test]
fn a_bad_request_is_told_its_cause() {
    let server = Server::start(&Sandbox::new(), "");
    let start = json!({"rules": "oware"});
    let over = json!({"rules": "oware", "position": "0-0-0-0-0-0-0-0-0-0-0-0-24-24-S"});
    for (body, status, cause) in [
        (json!([]), 400, "invalid"),
        (json!({"game": {"rules": "abappa"}}), 400, "did you mean `abapa`"),
        (json!({"game": {"rules": "oware", "moves": "AA"}}), 400, "ply 2"),
        (json!({"game": {"rules": "oware", "moves": "A".repeat(5001)}}), 400, "5000 moves"),
        (json!({"game": {"rules": "oware", "moves": " ".repeat(1 << 20)}}), 413, "1 MB"),
        (json!({"game": over, "opponent": "easy"}), 400, "game is over"),
        (
            json!({"game": start, "opponent": "net:path=latest.safetensors"}),
            409,
            "unknown opponent",
        ),
        (json!({"game": start, "opponent": "uci:cmd=true"}), 409, "unknown opponent"),
        (json!({"game": start, "opponent": "python:os:getcwd"}), 409, "unknown opponent"),
    ] {
        let (found, message) = server.post("reply", &body);
        assert!(found == status && message.contains(cause), "{cause}: {found} {message}");
    }
}

#[test]
fn every_level_and_checkpoint_plays_and_no_path_is_shown() {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("train --out secret --rules bantumi --iterations 4 {TINY}"));
    let server = Server::start(&sandbox, "secret");
    let setup = server.send("GET /api/setup", "Host: localhost", "").1;
    assert!(!setup.contains("secret"));
    let setup: Value = serde_json::from_str(&setup).unwrap();
    let opponents = setup["opponents"].as_array().unwrap();
    assert_eq!((&setup["rules"], &setup["opponent"]), (&json!("bantumi"), &opponents[0]["id"]));
    for field in ["id", "name"] {
        let distinct = HashSet::<_>::from_iter(opponents.iter().map(|one| one[field].as_str()));
        assert_eq!(distinct.len(), opponents.len());
    }
    assert_eq!(opponents.len(), 5 + 6 + 1);
    let (perfect, others) = opponents.split_last().unwrap();
    assert_eq!((&perfect["id"], &perfect["only_rules"]), (&json!("perfect"), &json!("bantumi")));
    for opponent in others {
        let (status, view) = server
            .post("reply", &json!({"game": {"rules": "bantumi"}, "opponent": opponent["id"]}));
        assert_eq!(status, 200, "{view}");
        assert_eq!(
            serde_json::from_str::<Value>(&view).unwrap()["plies"].as_array().unwrap().len(),
            1
        );
    }
    let question = json!({"game": {"rules": "oware"}, "opponent": setup["opponent"]});
    assert!(server.post("reply", &question).1.contains("plays bantumi"));
}

#[test]
fn a_damaged_checkpoint_is_left_out_and_the_terminals_record_finds_its_weights() {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("train --out run --iterations 3 {TINY}"));
    sandbox.ok("play run --side north --save game.ogn");
    let setup = || -> Value {
        let answer = Server::start(&sandbox, "run").send("GET /api/setup", "Host: localhost", "");
        serde_json::from_str(&answer.1).unwrap()
    };
    let played = setup()["opponent"].clone();
    sandbox.ok("train --out run --iterations 4 --resume");
    let whole = setup()["opponents"].as_array().unwrap().len();
    sandbox.write("run/checkpoint-000001.safetensors", "cut");
    assert_eq!(setup()["opponents"].as_array().unwrap().len(), whole - 1);
    assert_ne!(setup()["opponent"], played);

    let mut server = Server::start(&sandbox, "run");
    let record = sandbox.read("game.ogn");
    let listing = server.send("POST /api/load/oware", "Host: localhost", &record).1;
    let listing: Value = serde_json::from_str(&listing).unwrap();
    assert_eq!(listing["records"][0]["opponents"], json!([played, null]));
    let notes = BufReader::new(server.child.stderr.take().unwrap());
    assert!(notes.lines().next().unwrap().unwrap().starts_with("Left out: "));
}

#[test]
fn a_review_of_bantumi_is_an_opinion_until_the_solver_reaches_and_then_exact() {
    let (server, mut game) = (Server::start(&Sandbox::new(), ""), Game::new(Rules::Bantumi));
    let (mut stream, mut is_in_reach) = (random::stream(0, &[]), Vec::new());
    while let Some(action) = game.legal_actions().choose(&mut stream) {
        is_in_reach.push(json!(game.board().seeds_in_play() <= 36));
        game.play(action);
    }
    let mut exact = Vec::new();
    while exact.len() < is_in_reach.len() {
        let game = json!({"rules": "bantumi", "moves": game.notation()});
        let (status, answer) = server.post("review", &json!({"game": game, "from": exact.len()}));
        let answer: Value = serde_json::from_str(&answer).unwrap();
        if status != 202 {
            let verdicts = answer["verdicts"].as_array().unwrap();
            assert!(!verdicts.is_empty());
            exact.extend(verdicts.iter().map(|verdict| verdict["exact"].clone()));
        }
    }
    assert_eq!(
        (&exact, &exact[0], exact.last().unwrap()),
        (&is_in_reach, &json!(false), &json!(true))
    );
}

#[test]
fn an_endless_search_ends_and_abandoned_ones_make_room() {
    let server = Server::start(&Sandbox::new(), "minimax:time=1h");
    let question = json!({"game": {"rules": "oware"}, "opponent": "minimax:time=1h"});
    // Left to run, these would hold every place for minutes.
    let abandoned: Vec<_> = (0..24)
        .map(|_| server.open("POST /api/reply", "Host: localhost", &question.to_string()))
        .collect();
    assert_eq!(server.post("view", &question).0, 200);
    drop(abandoned);
    assert_eq!(server.post("reply", &question).0, 200);
}
