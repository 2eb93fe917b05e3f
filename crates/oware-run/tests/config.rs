//! Settings as people type them.

use oware_run::{Config, Layers, Length};

fn resolve(text: &str, sets: &[&str]) -> Result<Config, String> {
    let mut layers = Layers::default();
    layers.text("my.toml", text);
    for set in sets {
        layers.set(set);
    }
    layers.resolve().map_err(|error| error.to_string())
}

#[test]
fn a_resolved_config_reads_back_as_itself() {
    for sets in [&[][..], &["iterations=7", "network.hidden=[8, 9]", "init=a \"b\""]] {
        let config = resolve("", sets).unwrap();
        assert_eq!(resolve(&config.to_toml(), &[]).unwrap(), config);
    }
}

#[test]
fn a_file_as_people_save_it_reads_like_a_clean_one() {
    let clean = "rules = \"abapa\"\ntime = \"90m\"\n[replay]\ncapacity = 1000000\nreuse = 1.0\n";
    let typed = "\u{feff}Rules = \u{201c}Abapa\u{201d} # caf\u{e9}\r\ntime = '1h30m'\r\n\r\n[Replay]\r\ncapacity = 1e6\r\nreuse = 1\r\n";
    let utf16: Vec<u8> = typed.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [typed.as_bytes(), &utf16, &utf16[2..]] {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, bytes).unwrap();
        assert_eq!(
            Layers::default().file(file.path()).resolve().unwrap(),
            resolve(clean, &[]).unwrap()
        );
    }
}

#[test]
fn a_later_budget_replaces_an_earlier_one() {
    assert_eq!(resolve("time = '1h'", &["iterations=3"]).unwrap().length, Length::Iterations(3));
    assert_eq!(resolve("iterations = 3", &["time=90s"]).unwrap().length.to_string(), "1m30s");
}

#[test]
fn an_end_that_was_not_set_never_reverses_a_schedule() {
    let ends = |Config { selfplay, learner, .. }| {
        (
            selfplay.simulations,
            selfplay.final_simulations,
            learner.learning_rate,
            learner.final_learning_rate,
        )
    };
    let (sims, rate) = ("selfplay.simulations=100", "learner.learning_rate=1e-5");
    let (last_sims, last_rate) =
        ("selfplay.final_simulations=4", "learner.final_learning_rate=0.01");
    for (sets, expected) in [
        (&[sims, rate][..], (100, 100, 1e-5, 1e-5)),
        (&[last_sims, last_rate], (4, 4, 0.01, 0.01)),
        (&[sims, rate, last_sims, last_rate], (100, 4, 1e-5, 0.01)),
        (&["selfplay.simulations=20", "learner.learning_rate=0.001"], (20, 40, 0.001, 1e-4)),
    ] {
        assert_eq!(ends(resolve("", sets).unwrap()), expected);
    }
    let stored = Config::saved("state", &format!("{sims}\n{rate}")).unwrap();
    let resumed = stored.resumed_with(Layers::default().set(sims).set(rate), "run".as_ref());
    assert_eq!(ends(resumed.unwrap()), (100, 48, 1e-5, 1e-4));
}

#[test]
fn the_defaults_follow_the_time_budget_and_yield_to_any_setting() {
    let hidden = |text, sets| resolve(text, sets).unwrap().network.hidden;
    let (sprint, usual, long) =
        (hidden("", &["time=10s"]), hidden("", &[]), hidden("time = '2h'", &[]));
    assert!(sprint[0] < usual[0] && usual[0] < long[0]);
    assert_eq!(hidden("time = '2h'", &["iterations=3"]), usual);
    assert_eq!(hidden("samples = 2e6", &[]), sprint);
    assert_eq!(hidden("network.hidden = [9]", &["time=2h"]), [9]);
}

#[test]
fn all_problems_are_reported_together_with_their_places() {
    let text = "time = \"1m\"\niterations = 5\nrules = \"abappa\"\nbatch_size = 3\n[learner]\nlerning_rate = 0.1\nbatch_size = 900\n";
    let message =
        resolve(text, &["replay.capacity=800", "selfplay.lambda=nan", "threads=1e6", "seed"])
            .unwrap_err();
    for expected in [
        "either iterations or time",
        "my.toml, line 3: rules: unknown rule set `abappa`: did you mean `abapa`",
        "line 4: unknown key `batch_size`: did you mean `learner.batch_size`",
        "line 6: unknown key `learner.lerning_rate`: did you mean `learner.learning_rate`",
        "line 7: learner.batch_size is 900, but can't exceed replay.capacity",
        "selfplay.lambda must be from 0 to 1, not NaN",
        "threads must be from 0 to 1024",
        "`seed`: write it as key=value",
    ] {
        assert!(message.contains(expected), "{expected:?} is not in {message}");
    }
}

#[test]
fn what_can_never_work_is_refused_at_once() {
    let huge = format!("network.hidden={:?}", [4096; 16]);
    for (sets, cause) in [
        (&[&huge, "learner.batch_size=1e6"][..], "GB of memory"),
        (&["network.hidden=[]"], "1 to 16 layers"),
        (&["network.hidden=8", "network.blocks=1"], "two hidden"),
        (&["network.blocks=1e12"], "at most 64"),
        (&["network.hidden=8,4096", "network.blocks=9"], "parameters"),
        (&["selfplay.evaluator=batch"], "`batched`"),
        (&["device=wgup"], "`wgpu`"),
        (&["seeds_per_pit=5"], "from 1 to 4"),
        (&["iterations=0"], "iterations must be from 1"),
        (&["selfplay.ply_limit=1e12"], "selfplay.ply_limit"),
    ] {
        let message = resolve("", sets).unwrap_err();
        assert!(message.contains(cause), "{message}");
    }
    assert!(resolve("format_version = 2\nnew_key = 1", &[]).unwrap_err().contains("newer oware"));
    assert!(resolve("\nrules = abapa", &[]).unwrap_err().contains("line 2"));
}

#[test]
fn quick_toml_explains_the_defaults() {
    let read = |name| {
        std::fs::read_to_string(format!("{}/../../configs/{name}.toml", env!("CARGO_MANIFEST_DIR")))
            .unwrap()
    };
    let explained = resolve("", &[]).unwrap().explain();
    assert!(
        read("quick") == explained,
        "run `oware train --print-config --explain > configs/quick.toml`"
    );
    let lines: Vec<_> = explained.lines().collect();
    let is_key = |line: &str| line.starts_with(char::is_alphabetic);
    assert!(lines.windows(2).all(|pair| !is_key(pair[1]) || pair[0].starts_with('#')));
}

#[test]
fn a_shipped_config_goes_by_its_name_and_no_budget_changes_it() {
    for (name, _) in oware_configs::FILES {
        let [short, long] = ["samples=1e5", "samples=1e9"]
            .map(|budget| Layers::default().config(name.as_ref()).set(budget).resolve().unwrap());
        assert_eq!(Config { length: long.length, ..short }, long, "{name}");
    }
    let sprint = Layers::default().config("Sprint".as_ref()).resolve().unwrap();
    assert_eq!(sprint, resolve("", &["time=10s"]).unwrap());
    assert_eq!(sprint, resolve("", &["preset=sprint"]).unwrap());
    let refused = Layers::default().config("alfazero".as_ref()).resolve().unwrap_err();
    assert!(refused.to_string().contains("did you mean `alphazero`"), "{refused}");
}

#[test]
fn a_file_of_countless_keys_is_refused_as_a_whole() {
    let text: String = (0..90_000).map(|number| format!("k{number}=1\n")).collect();
    assert_eq!(
        resolve(&text, &[]).unwrap_err(),
        "my.toml has 90000 keys, and a config has at most 1000"
    );
}
