//! UCI in both directions.

use std::{
    io::Write,
    process::{Child, Stdio},
    sync::mpsc::Receiver,
    time::Duration,
};

use oware_host::read_lines;

use crate::harness::{Sandbox, signal, wait_until};

struct Gui {
    engine: Child,
    lines: Receiver<String>,
    sandbox: Sandbox,
}

impl Gui {
    fn new(player: &str) -> Self {
        let sandbox = Sandbox::new();
        let mut engine =
            sandbox.command(&format!("uci {player}")).stdin(Stdio::piped()).spawn().unwrap();
        Self { lines: read_lines(engine.stdout.take().unwrap()).unwrap(), engine, sandbox }
    }

    /// Sends `commands`, and returns the lines up to the one that starts with `reply`.
    fn ask(&mut self, commands: &str, reply: &str) -> Vec<String> {
        writeln!(self.engine.stdin.as_ref().unwrap(), "{commands}").unwrap();
        let mut heard: Vec<String> = Vec::new();
        while !heard.last().is_some_and(|line| line.starts_with(reply)) {
            heard.push(self.lines.recv_timeout(Duration::from_secs(30)).unwrap());
        }
        heard
    }

    fn best(&mut self, commands: &str) -> String {
        self.ask(commands, "bestmove").last().unwrap().split(' ').nth(1).unwrap().to_owned()
    }
}

impl Drop for Gui {
    fn drop(&mut self) {
        self.engine.kill().unwrap();
        self.engine.wait().unwrap();
    }
}

#[test]
fn every_player_answers_every_kind_of_go() {
    for player in ["greedy", "minimax", "minimax:eval=positional", "mcts", "net"] {
        let mut gui = Gui::new(player);
        assert!(gui.ask("uci", "uciok")[0].starts_with("id name oware"));
        for go in [
            "",
            "movetime 5",
            "depth 12",
            "nodes 500",
            "wtime 300 btime -5 winc 1 binc 1 movestogo 9",
            "depth 999 movetime 5",
        ] {
            assert_eq!(
                gui.best(&format!(
                    "ucinewgame\nposition fen 1-0-0-0-0-1-1-0-0-0-0-4-23-18-S\ngo {go}"
                )),
                "F"
            );
            assert!(
                "abcde".contains(&gui.best(&format!("position startpos moves F fB\r\ngo {go}")))
            );
        }
        assert_eq!(
            gui.best("position fen 0-0-0-0-0-1-0-0-0-0-0-1-24-22-S moves FfAaBbCcDdEe\ngo"),
            "0000"
        );
    }
}

#[test]
fn an_open_ended_search_answers_isready_and_waits_to_be_told() {
    for player in ["random", "minimax", "net"] {
        let mut gui = Gui::new(player);
        for (go, end) in
            [("infinite", "stop"), ("ponder", "stop"), ("ponder movetime 5", "ponderhit")]
        {
            let mut heard = gui.ask(&format!("position startpos\ngo {go}\nisready"), "readyok");
            std::thread::sleep(Duration::from_millis(50));
            heard.extend(gui.ask("isready", "readyok"));
            assert!(!heard.iter().any(|line| line.starts_with("bestmove")));
            assert!("ABCDEF".contains(&gui.best(end)));
        }
    }
}

#[test]
fn a_limit_overrides_the_budget_and_info_is_in_auales_dialect() {
    let heard = Gui::new("net:sims=5").ask("go nodes 3000", "bestmove");
    let words: Vec<&str> = heard[heard.len() - 2].split(' ').collect();
    let [
        "info",
        "depth",
        _,
        "score",
        "cp",
        score,
        "nodes",
        "3000",
        "nps",
        _,
        "time",
        _,
        "pv",
        line,
    ] = words[..]
    else {
        panic!("{words:?}")
    };
    assert!(score.parse::<i32>().unwrap().abs() < 1000);
    assert_eq!(heard[heard.len() - 1], format!("bestmove {} ponder {}", &line[..1], &line[1..2]));
}

#[test]
fn bad_lines_get_a_message_and_never_a_move_for_the_wrong_position() {
    let heard = Gui::new("net").ask(
        &format!("nonsense\n{}\nposition startpos moves AaA\ngo", "x".repeat(2 << 20)),
        "bestmove",
    );
    assert!(
        heard[0].contains("unknown command")
            && heard[1].contains("1-MB")
            && heard[2].contains("ply 3")
    );
    assert_eq!(heard[3], "bestmove 0000");
    assert_eq!(
        Sandbox::new()
            .typed("uci minimax", "go depth 9\ngo infinite\n")
            .matches("bestmove")
            .count(),
        2
    );
}

#[test]
fn our_own_engine_can_be_driven_through_the_protocol() {
    let sandbox = Sandbox::new();
    let engine = format!("'uci:cmd={} uci net,nodes=40'", env!("CARGO_BIN_EXE_oware"));
    let result = &sandbox.json(&format!("eval {engine} --vs net:sims=1 --rules abapa --games 10"))
        ["matches"][0];
    assert!(result["score"].as_f64().unwrap() > 0.6);
    sandbox.refuses(&format!("eval {engine},option.Pondr=1 --games 2"), "did you mean `Ponder`");
}

/// The number after `key` in the last `info` line.
fn reported(heard: &[String], key: &str) -> i64 {
    let mut words = heard[heard.len() - 2].split(' ').skip_while(|&word| word != key);
    words.nth(1).unwrap().parse().unwrap()
}

#[test]
fn searchmoves_limits_every_players_choice() {
    for player in ["random", "greedy", "minimax", "mcts", "net", "net:sims=0"] {
        let mut gui = Gui::new(player);
        assert!("AB".contains(&gui.best("position startpos\ngo searchmoves A B nodes 200")));
        assert_eq!(gui.best("go nodes 200 searchmoves C"), "C");
        let heard = gui.ask("position startpos moves Ff\ngo searchmoves F a E nodes 9", "bestmove");
        assert!(heard[0].contains("not legal") && heard.last().unwrap().starts_with("bestmove E"));
    }
}

#[test]
fn a_bare_policy_stays_bare() {
    let mut gui = Gui::new("net:sims=0");
    let own = gui.best("go");
    for go in ["nodes 500", "movetime 20", "depth 20", "wtime 900 btime 900", "depth 1"].repeat(4) {
        let heard = gui.ask(
            &format!(
                "ucinewgame
go {go}"
            ),
            "bestmove",
        );
        assert_eq!((reported(&heard, "nodes"), &heard[1]), (0, &format!("bestmove {own}")));
    }
}

#[test]
fn each_depth_is_stronger_than_the_last() {
    let (sandbox, binary) = (Sandbox::new(), env!("CARGO_BIN_EXE_oware"));
    let at = |depth| format!("'uci:cmd={binary} uci --seed 0,depth={depth}'");
    let score = |player: &str, opponent: &str| {
        let line = format!("eval {player} --vs {opponent} --rules abapa --games 40");
        sandbox.json(&line)["matches"][0]["score"].as_f64().unwrap()
    };
    assert!(score(&at(1), "minimax:depth=2") < 0.3);
    for [lower, higher] in [[2, 6], [6, 10], [10, 16], [16, 24]] {
        assert!(score(&at(higher), &at(lower)) > 0.65, "{higher} against {lower}");
    }
}

#[test]
fn ready_means_that_the_table_is_built() {
    let mut gui = Gui::new("perfect --rules abapa");
    gui.ask("isready", "readyok");
    let built = gui.sandbox.path("cache").read_dir().unwrap().next().unwrap().unwrap().path();
    assert_eq!(oware_endgame::Table::open(&built).unwrap().seeds(), 12);
    let position = "position fen 1-0-2-0-1-1-1-0-2-1-0-1-19-19-S";
    assert!("ACEF".contains(&gui.best(&format!("{position}\ngo wtime 200 btime 200"))));
}

#[test]
fn each_start_has_a_new_seed_unless_one_is_given() {
    let moves = |seed: &str| {
        let said = Sandbox::new().typed(&format!("uci random {seed}"), &"go\n".repeat(30));
        String::from_iter(said.lines().filter(|line| line.starts_with("bestmove")))
    };
    assert!(moves("") != moves("") && moves("--seed 0") == moves("--seed 0"));
}

#[test]
fn the_score_is_in_hundredths_of_a_seed() {
    let quiet = "position fen 4-4-4-4-4-4-0-0-0-0-0-4-16-4-S";
    let ahead = "position fen 2-2-2-2-2-2-2-2-2-2-2-2-18-6-S";
    assert_eq!(
        reported(&Gui::new("minimax").ask(&format!("{quiet}\ngo depth 1"), "bestmove"), "cp"),
        1200
    );
    let heard = Gui::new("net").ask(&format!("{ahead}\ngo nodes 20"), "bestmove");
    assert!((800..2000).contains(&reported(&heard, "cp")), "{heard:?}");
}

#[test]
fn threads_and_hash_are_options_of_the_players_that_have_them() {
    assert!(!Gui::new("greedy").ask("uci", "uciok").concat().contains("Threads"));
    for player in ["net:hash=64", "mcts:hash=64MB", "minimax:hash=64"] {
        let mut gui = Gui::new(player);
        let offered = gui.ask("uci", "uciok").join("\n");
        assert!(
            offered.contains("Threads type spin default 1 ")
                && offered.contains("Hash type spin default 64 ")
        );
        let options = "setoption name Threads value 2\nsetoption name hash value 1";
        let heard = gui.ask(
            &format!("{options}\nsetoption name OwnBook value true\ngo nodes 30000"),
            "bestmove",
        );
        assert!(!heard.concat().contains("string") && reported(&heard, "nodes") <= 30_000);
        for value in ["0", "many", "1000000"] {
            gui.ask(&format!("setoption name Hash value {value}"), "info string Hash is unchanged");
        }
    }
}

#[test]
fn an_outside_engine_is_told_its_side_and_must_keep_to_nodes() {
    let sandbox = Sandbox::new();
    let offer = "echo option name EngineTurn type combo default south var south var north";
    let script = format!("({offer}; tee heard | '{}' uci greedy)", env!("CARGO_BIN_EXE_oware"));
    sandbox.write("engine.sh", script);
    sandbox.ok("eval 'uci:cmd=sh engine.sh' --vs random --rules abapa --games 2 --threads 1");
    let heard = sandbox.read("heard");
    let sides =
        heard.lines().filter_map(|line| line.strip_prefix("setoption name EngineTurn value "));
    assert_eq!(Vec::from_iter(sides), ["south", "north"]);

    faulty_engine(&sandbox, "sleep 300");
    sandbox
        .refuses("eval 'uci:cmd=sh engine.sh,nodes=100' --vs random", "doesn't keep to `nodes=`");
}

/// An engine that starts a helper process, and does `on_go` when asked for a move.
fn faulty_engine(sandbox: &Sandbox, on_go: &str) {
    sandbox.write(
        "engine.sh",
        format!("sleep 300 >/dev/null 2>&1 &\necho $! $$ >> pids\nwhile read word rest; do case $word in uci) echo uciok;; isready) echo readyok;; go) {on_go};; esac; done\nsleep 300"),
    );
}

fn assert_none_left(sandbox: &Sandbox) {
    for pid in sandbox.read("pids").split_whitespace() {
        // A zombie has ended, and only waits for init to collect it.
        wait_until(|| {
            std::fs::read_to_string(format!("/proc/{pid}/stat"))
                .ok()
                .is_none_or(|stat| stat.contains(") Z "))
        });
    }
}

#[test]
fn a_faulty_engine_is_reported_and_leaves_no_process() {
    for (on_go, cause) in [
        ("echo out of memory >&2; exit 3", "ended (exit status: 3) saying `out of memory`"),
        ("sleep 300", "hung"),
        ("yes info depth 1", "hung"),
        ("echo bestmove a", "played the illegal move `a`"),
        ("echo bestmove 0000", "not a move"),
    ] {
        let sandbox = Sandbox::new();
        faulty_engine(&sandbox, on_go);
        sandbox.refuses(
            "eval 'uci:cmd=sh engine.sh,time=1ms,timeout=1s' --vs random --games 2",
            cause,
        );
        assert_none_left(&sandbox);
    }
    let sandbox = Sandbox::new();
    sandbox.refuses("eval 'uci:cmd=./none; touch ran'", "can't be started");
    assert!(!sandbox.path("ran").exists());
}

#[test]
fn ctrl_c_ends_an_engine_that_ignores_it() {
    let sandbox = Sandbox::new();
    faulty_engine(&sandbox, "touch thinking; sleep 300");
    let mut child =
        sandbox.command("eval 'uci:cmd=sh engine.sh,time=1h' --vs random").spawn().unwrap();
    wait_until(|| sandbox.path("thinking").exists());
    signal(&child, "INT");
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert_none_left(&sandbox);
}
