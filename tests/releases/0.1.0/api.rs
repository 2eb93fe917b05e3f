// Written by scripts/pin_rust_api.py.
{
{ use oware_arena; }
{ use oware_arena::accuracy; }
{ use oware_arena::accuracy::sample; }
{ use oware_arena::accuracy::sample::Puzzle; }
let _ = |x: oware_arena::accuracy::sample::Puzzle| if let oware_arena::accuracy::sample::Puzzle { keeping: it, .. } = x { let _: oware_core::ActionSet = it; };
let _ = |x: oware_arena::accuracy::sample::Puzzle| if let oware_arena::accuracy::sample::Puzzle { position: it, .. } = x { let _: oware_core::Position = it; };
let _ = |x: oware_arena::accuracy::sample::Puzzle| if let oware_arena::accuracy::sample::Puzzle { result: it, .. } = x { let _: i8 = it; };
let _ = |x: oware_arena::accuracy::sample::Puzzle| if let oware_arena::accuracy::sample::Puzzle { source: it, .. } = x { let _: u64 = it; };
let _: &u32 = &oware_arena::accuracy::sample::GAME_DEPTH;
{ fn call(a0: &oware_endgame::Table, a1: usize, a2: u64, a3: usize, a4: &dyn oware_search::Monitor) { let _: Result<Vec<oware_arena::accuracy::sample::Puzzle>, oware_arena::Error> = oware_arena::accuracy::sample::from_games(a0, a1, a2, a3, a4); } }
{ fn call(a0: &oware_endgame::Table, a1: usize, a2: u64) { let _: Vec<oware_arena::accuracy::sample::Puzzle> = oware_arena::accuracy::sample::uniform(a0, a1, a2); } }
{ use oware_arena::accuracy::Accuracy; }
let _ = |x: oware_arena::accuracy::Accuracy| if let oware_arena::accuracy::Accuracy { by_seeds: it, .. } = x { let _: Vec<oware_arena::accuracy::SeedSummary> = it; };
let _ = |x: oware_arena::accuracy::Accuracy| if let oware_arena::accuracy::Accuracy { mistakes: it, .. } = x { let _: Vec<oware_arena::accuracy::Mistake> = it; };
let _ = |x: oware_arena::accuracy::Accuracy| if let oware_arena::accuracy::Accuracy { overall: it, .. } = x { let _: oware_arena::accuracy::Summary = it; };
{ use oware_arena::accuracy::Mistake; }
let _ = |x: oware_arena::accuracy::Mistake| if let oware_arena::accuracy::Mistake { correct: it, .. } = x { let _: String = it; };
let _ = |x: oware_arena::accuracy::Mistake| if let oware_arena::accuracy::Mistake { played: it, .. } = x { let _: char = it; };
let _ = |x: oware_arena::accuracy::Mistake| if let oware_arena::accuracy::Mistake { position: it, .. } = x { let _: String = it; };
let _ = |x: oware_arena::accuracy::Mistake| if let oware_arena::accuracy::Mistake { result: it, .. } = x { let _: &'static str = it; };
let _ = |x: oware_arena::accuracy::Mistake| if let oware_arena::accuracy::Mistake { seeds_lost: it, .. } = x { let _: i8 = it; };
{ use oware_arena::accuracy::SeedSummary; }
let _ = |x: oware_arena::accuracy::SeedSummary| if let oware_arena::accuracy::SeedSummary { seeds: it, .. } = x { let _: u8 = it; };
let _ = |x: oware_arena::accuracy::SeedSummary| if let oware_arena::accuracy::SeedSummary { summary: it, .. } = x { let _: oware_arena::accuracy::Summary = it; };
{ use oware_arena::accuracy::Summary; }
let _ = |x: oware_arena::accuracy::Summary| if let oware_arena::accuracy::Summary { accuracy: it, .. } = x { let _: Option<f64> = it; };
let _ = |x: oware_arena::accuracy::Summary| if let oware_arena::accuracy::Summary { interval: it, .. } = x { let _: [f64; 2] = it; };
let _ = |x: oware_arena::accuracy::Summary| if let oware_arena::accuracy::Summary { mean_seeds_lost: it, .. } = x { let _: Option<f64> = it; };
let _ = |x: oware_arena::accuracy::Summary| if let oware_arena::accuracy::Summary { positions: it, .. } = x { let _: usize = it; };
let _ = |x: oware_arena::accuracy::Summary| if let oware_arena::accuracy::Summary { value_error: it, .. } = x { let _: Option<f64> = it; };
let _: &usize = &oware_arena::accuracy::MAX_POSITIONS;
{ fn call(a0: &oware_arena::Contender, a1: &oware_endgame::Table, a2: &[oware_arena::accuracy::sample::Puzzle], a3: u64, a4: usize, a5: &dyn oware_search::Monitor) { let _: Result<oware_arena::accuracy::Accuracy, oware_arena::Error> = oware_arena::accuracy::measure(a0, a1, a2, a3, a4, a5); } }
{ use oware_arena::analysis; }
{ use oware_arena::analysis::Analysis; }
let _ = |x: oware_arena::analysis::Analysis| if let oware_arena::analysis::Analysis { action: it, .. } = x { let _: usize = it; };
let _ = |x: oware_arena::analysis::Analysis| if let oware_arena::analysis::Analysis { assessment: it, .. } = x { let _: oware_arena::analysis::Assessment = it; };
let _ = |x: oware_arena::analysis::Analysis| if let oware_arena::analysis::Analysis { best: it, .. } = x { let _: char = it; };
let _ = |x: oware_arena::analysis::Analysis| if let oware_arena::analysis::Analysis { exact: it, .. } = x { let _: Option<oware_arena::analysis::Exact> = it; };
let _ = |x: oware_arena::analysis::Analysis| if let oware_arena::analysis::Analysis { moves: it, .. } = x { let _: Vec<oware_arena::analysis::MoveAnalysis> = it; };
let _ = |x: oware_arena::analysis::Analysis| if let oware_arena::analysis::Analysis { position: it, .. } = x { let _: String = it; };
let _ = |x: oware_arena::analysis::Analysis| if let oware_arena::analysis::Analysis { rules: it, .. } = x { let _: oware_core::Rules = it; };
{ fn call(a0: &mut oware_arena::Player, a1: &oware_core::Game, a2: Option<&oware_endgame::Table>, a3: &dyn oware_search::Monitor) { let _: Result<oware_arena::analysis::Analysis, oware_arena::Error> = <oware_arena::analysis::Analysis>::new(a0, a1, a2, a3); } }
{ use oware_arena::analysis::Assessment; }
let _ = |x: oware_arena::analysis::Assessment| if let oware_arena::analysis::Assessment { margin: it, .. } = x { let _: Option<f32> = it; };
let _ = |x: oware_arena::analysis::Assessment| if let oware_arena::analysis::Assessment { proven: it, .. } = x { let _: Option<&'static str> = it; };
let _ = |x: oware_arena::analysis::Assessment| if let oware_arena::analysis::Assessment { value: it, .. } = x { let _: Option<f32> = it; };
{ use oware_arena::analysis::Exact; }
let _ = |x: oware_arena::analysis::Exact| if let oware_arena::analysis::Exact { lower: it, .. } = x { let _: i8 = it; };
let _ = |x: oware_arena::analysis::Exact| if let oware_arena::analysis::Exact { result: it, .. } = x { let _: Option<&'static str> = it; };
let _ = |x: oware_arena::analysis::Exact| if let oware_arena::analysis::Exact { upper: it, .. } = x { let _: i8 = it; };
{ use oware_arena::analysis::MoveAnalysis; }
let _ = |x: oware_arena::analysis::MoveAnalysis| if let oware_arena::analysis::MoveAnalysis { action: it, .. } = x { let _: usize = it; };
let _ = |x: oware_arena::analysis::MoveAnalysis| if let oware_arena::analysis::MoveAnalysis { assessment: it, .. } = x { let _: oware_arena::analysis::Assessment = it; };
let _ = |x: oware_arena::analysis::MoveAnalysis| if let oware_arena::analysis::MoveAnalysis { exact: it, .. } = x { let _: Option<oware_arena::analysis::Exact> = it; };
let _ = |x: oware_arena::analysis::MoveAnalysis| if let oware_arena::analysis::MoveAnalysis { illegal: it, .. } = x { let _: Option<String> = it; };
let _ = |x: oware_arena::analysis::MoveAnalysis| if let oware_arena::analysis::MoveAnalysis { letter: it, .. } = x { let _: char = it; };
let _ = |x: oware_arena::analysis::MoveAnalysis| if let oware_arena::analysis::MoveAnalysis { line: it, .. } = x { let _: String = it; };
let _ = |x: oware_arena::analysis::MoveAnalysis| if let oware_arena::analysis::MoveAnalysis { prior: it, .. } = x { let _: Option<f32> = it; };
let _ = |x: oware_arena::analysis::MoveAnalysis| if let oware_arena::analysis::MoveAnalysis { visits: it, .. } = x { let _: u64 = it; };
{ use oware_arena::records; }
{ use oware_arena::records::Record; }
let _ = |x: oware_arena::records::Record| if let oware_arena::records::Record { game: it, .. } = x { let _: oware_core::Game = it; };
let _ = |x: oware_arena::records::Record| if let oware_arena::records::Record { notes: it, .. } = x { let _: Vec<String> = it; };
let _ = |x: oware_arena::records::Record| if let oware_arena::records::Record { tags: it, .. } = x { let _: Vec<(String, String)> = it; };
{ fn call(a0: oware_core::Game) { let _: oware_arena::records::Record = <oware_arena::records::Record>::new(a0); } }
{ fn call(a0: &oware_arena::records::Record, a1: &str) { let _: Option<&str> = <oware_arena::records::Record>::tag(a0, a1); } }
{ fn call(a0: oware_arena::records::Record, a1: &str, a2: impl std::string::ToString) { let _: oware_arena::records::Record = <oware_arena::records::Record>::with_tag(a0, a1, a2); } }
{ use oware_arena::records::RecordError; }
let _ = |x: oware_arena::records::RecordError| if let oware_arena::records::RecordError { game: it, .. } = x { let _: usize = it; };
let _ = |x: oware_arena::records::RecordError| if let oware_arena::records::RecordError { line: it, .. } = x { let _: usize = it; };
let _ = |x: oware_arena::records::RecordError| if let oware_arena::records::RecordError { problem: it, .. } = x { let _: String = it; };
let _: &u64 = &oware_arena::records::MAX_FILE_BYTES;
{ fn call(a0: &str, a1: Option<oware_core::Rules>, a2: oware_core::Rules) { let _: Result<Vec<oware_arena::records::Record>, oware_arena::records::RecordError> = oware_arena::records::parse(a0, a1, a2); } }
{ fn call(a0: &std::path::Path, a1: Option<oware_core::Rules>, a2: oware_core::Rules) { let _: Result<Vec<oware_arena::records::Record>, oware_arena::Error> = oware_arena::records::read(a0, a1, a2); } }
{ use oware_arena::report; }
{ use oware_arena::report::Conditions; }
let _ = |x: oware_arena::report::Conditions| if let oware_arena::report::Conditions { format_version: it, .. } = x { let _: u32 = it; };
let _ = |x: oware_arena::report::Conditions| if let oware_arena::report::Conditions { openings: it, .. } = x { let _: oware_arena::report::OpeningProtocol = it; };
let _ = |x: oware_arena::report::Conditions| if let oware_arena::report::Conditions { ply_limit: it, .. } = x { let _: u32 = it; };
let _ = |x: oware_arena::report::Conditions| if let oware_arena::report::Conditions { rules: it, .. } = x { let _: oware_core::Rules = it; };
let _ = |x: oware_arena::report::Conditions| if let oware_arena::report::Conditions { seed: it, .. } = x { let _: u64 = it; };
let _ = |x: oware_arena::report::Conditions| if let oware_arena::report::Conditions { version: it, .. } = x { let _: &'static str = it; };
{ use oware_arena::report::EvalReport; }
let _ = |x: oware_arena::report::EvalReport| if let oware_arena::report::EvalReport { conditions: it, .. } = x { let _: oware_arena::report::Conditions = it; };
let _ = |x: oware_arena::report::EvalReport| if let oware_arena::report::EvalReport { interrupted: it, .. } = x { let _: bool = it; };
let _ = |x: oware_arena::report::EvalReport| if let oware_arena::report::EvalReport { matches: it, .. } = x { let _: Vec<oware_arena::report::MatchReport> = it; };
let _ = |x: oware_arena::report::EvalReport| if let oware_arena::report::EvalReport { player: it, .. } = x { let _: String = it; };
let _ = |x: oware_arena::report::EvalReport| if let oware_arena::report::EvalReport { weights_sha256: it, .. } = x { let _: Option<String> = it; };
{ fn call(a0: &oware_arena::Arena, a1: oware_arena::report::Identity) { let _: oware_arena::report::EvalReport = <oware_arena::report::EvalReport>::new(a0, a1); } }
{ use oware_arena::report::Identity; }
let _ = |x: oware_arena::report::Identity| if let oware_arena::report::Identity { spec: it, .. } = x { let _: String = it; };
let _ = |x: oware_arena::report::Identity| if let oware_arena::report::Identity { weights_sha256: it, .. } = x { let _: Option<String> = it; };
{ fn call(a0: &str) { let _: oware_arena::report::Identity = <oware_arena::report::Identity>::named(a0); } }
{ use oware_arena::report::MatchReport; }
let _ = |x: oware_arena::report::MatchReport| if let oware_arena::report::MatchReport { distinct_games: it, .. } = x { let _: usize = it; };
let _ = |x: oware_arena::report::MatchReport| if let oware_arena::report::MatchReport { draws: it, .. } = x { let _: u64 = it; };
let _ = |x: oware_arena::report::MatchReport| if let oware_arena::report::MatchReport { elo: it, .. } = x { let _: f64 = it; };
let _ = |x: oware_arena::report::MatchReport| if let oware_arena::report::MatchReport { elo_interval: it, .. } = x { let _: [f64; 2] = it; };
let _ = |x: oware_arena::report::MatchReport| if let oware_arena::report::MatchReport { games: it, .. } = x { let _: u64 = it; };
let _ = |x: oware_arena::report::MatchReport| if let oware_arena::report::MatchReport { losses: it, .. } = x { let _: u64 = it; };
let _ = |x: oware_arena::report::MatchReport| if let oware_arena::report::MatchReport { mean_margin: it, .. } = x { let _: f64 = it; };
let _ = |x: oware_arena::report::MatchReport| if let oware_arena::report::MatchReport { mean_plies: it, .. } = x { let _: f64 = it; };
let _ = |x: oware_arena::report::MatchReport| if let oware_arena::report::MatchReport { ms_per_move: it, .. } = x { let _: f64 = it; };
let _ = |x: oware_arena::report::MatchReport| if let oware_arena::report::MatchReport { opponent: it, .. } = x { let _: String = it; };
let _ = |x: oware_arena::report::MatchReport| if let oware_arena::report::MatchReport { opponent_ms_per_move: it, .. } = x { let _: f64 = it; };
let _ = |x: oware_arena::report::MatchReport| if let oware_arena::report::MatchReport { opponent_weights_sha256: it, .. } = x { let _: Option<String> = it; };
let _ = |x: oware_arena::report::MatchReport| if let oware_arena::report::MatchReport { pentanomial: it, .. } = x { let _: [u64; 5] = it; };
let _ = |x: oware_arena::report::MatchReport| if let oware_arena::report::MatchReport { score: it, .. } = x { let _: f64 = it; };
let _ = |x: oware_arena::report::MatchReport| if let oware_arena::report::MatchReport { score_by_seat: it, .. } = x { let _: [f64; 2] = it; };
let _ = |x: oware_arena::report::MatchReport| if let oware_arena::report::MatchReport { score_interval: it, .. } = x { let _: [f64; 2] = it; };
let _ = |x: oware_arena::report::MatchReport| if let oware_arena::report::MatchReport { sprt: it, .. } = x { let _: Option<oware_arena::stats::SprtReport> = it; };
let _ = |x: oware_arena::report::MatchReport| if let oware_arena::report::MatchReport { truncated_games: it, .. } = x { let _: u64 = it; };
let _ = |x: oware_arena::report::MatchReport| if let oware_arena::report::MatchReport { wins: it, .. } = x { let _: u64 = it; };
{ fn call(a0: oware_arena::report::Identity, a1: &oware_arena::MatchResult) { let _: oware_arena::report::MatchReport = <oware_arena::report::MatchReport>::new(a0, a1); } }
{ use oware_arena::report::OpeningProtocol; }
let _ = |x: oware_arena::report::OpeningProtocol| if let oware_arena::report::OpeningProtocol { balanced: it, .. } = x { let _: bool = it; };
let _ = |x: oware_arena::report::OpeningProtocol| if let oware_arena::report::OpeningProtocol { count: it, .. } = x { let _: usize = it; };
let _ = |x: oware_arena::report::OpeningProtocol| if let oware_arena::report::OpeningProtocol { file: it, .. } = x { let _: Option<String> = it; };
let _ = |x: oware_arena::report::OpeningProtocol| if let oware_arena::report::OpeningProtocol { plies: it, .. } = x { let _: Option<u32> = it; };
let _: &u32 = &oware_arena::report::FORMAT_VERSION;
{ use oware_arena::review; }
{ use oware_arena::review::ReviewedMove; }
let _ = |x: oware_arena::review::ReviewedMove| if let oware_arena::review::ReviewedMove { after: it, .. } = x { let _: oware_arena::analysis::Assessment = it; };
let _ = |x: oware_arena::review::ReviewedMove| if let oware_arena::review::ReviewedMove { best: it, .. } = x { let _: char = it; };
let _ = |x: oware_arena::review::ReviewedMove| if let oware_arena::review::ReviewedMove { letter: it, .. } = x { let _: char = it; };
let _ = |x: oware_arena::review::ReviewedMove| if let oware_arena::review::ReviewedMove { ply: it, .. } = x { let _: usize = it; };
let _ = |x: oware_arena::review::ReviewedMove| if let oware_arena::review::ReviewedMove { turning_point: it, .. } = x { let _: bool = it; };
{ fn call(a0: &mut oware_arena::Player, a1: &oware_core::Game, a2: &dyn oware_search::Monitor, a3: impl FnMut(usize)) { let _: Result<Vec<oware_arena::review::ReviewedMove>, oware_arena::Error> = oware_arena::review::review(a0, a1, a2, a3); } }
{ use oware_arena::stats; }
{ use oware_arena::stats::Decision; }
let _ = |x: oware_arena::stats::Decision| if let oware_arena::stats::Decision::Better { .. } = x {  };
let _ = |x: oware_arena::stats::Decision| if let oware_arena::stats::Decision::NotBetter { .. } = x {  };
let _ = |x: oware_arena::stats::Decision| if let oware_arena::stats::Decision::Undecided { .. } = x {  };
{ use oware_arena::stats::Rating; }
let _ = |x: oware_arena::stats::Rating| if let oware_arena::stats::Rating { elo: it, .. } = x { let _: f64 = it; };
let _ = |x: oware_arena::stats::Rating| if let oware_arena::stats::Rating { interval: it, .. } = x { let _: [f64; 2] = it; };
{ use oware_arena::stats::Sprt; }
{ fn call(a0: oware_arena::stats::Sprt, a1: &oware_arena::stats::Tally) { let _: oware_arena::stats::SprtReport = <oware_arena::stats::Sprt>::assess(a0, a1); } }
{ use oware_arena::stats::SprtReport; }
let _ = |x: oware_arena::stats::SprtReport| if let oware_arena::stats::SprtReport { bounds: it, .. } = x { let _: [f64; 2] = it; };
let _ = |x: oware_arena::stats::SprtReport| if let oware_arena::stats::SprtReport { decision: it, .. } = x { let _: oware_arena::stats::Decision = it; };
let _ = |x: oware_arena::stats::SprtReport| if let oware_arena::stats::SprtReport { elo0: it, .. } = x { let _: f64 = it; };
let _ = |x: oware_arena::stats::SprtReport| if let oware_arena::stats::SprtReport { elo1: it, .. } = x { let _: f64 = it; };
let _ = |x: oware_arena::stats::SprtReport| if let oware_arena::stats::SprtReport { llr: it, .. } = x { let _: f64 = it; };
{ use oware_arena::stats::Tally; }
let _ = |x: oware_arena::stats::Tally| if let oware_arena::stats::Tally { draws: it, .. } = x { let _: u64 = it; };
let _ = |x: oware_arena::stats::Tally| if let oware_arena::stats::Tally { losses: it, .. } = x { let _: u64 = it; };
let _ = |x: oware_arena::stats::Tally| if let oware_arena::stats::Tally { pentanomial: it, .. } = x { let _: [u64; 5] = it; };
let _ = |x: oware_arena::stats::Tally| if let oware_arena::stats::Tally { wins: it, .. } = x { let _: u64 = it; };
{ fn call(a0: &mut oware_arena::stats::Tally, a1: [i8; 2]) { let _: () = <oware_arena::stats::Tally>::add(a0, a1); } }
{ fn call(a0: &oware_arena::stats::Tally) { let _: f64 = <oware_arena::stats::Tally>::elo(a0); } }
{ fn call(a0: &oware_arena::stats::Tally) { let _: [f64; 2] = <oware_arena::stats::Tally>::elo_interval(a0); } }
{ fn call(a0: &oware_arena::stats::Tally) { let _: u64 = <oware_arena::stats::Tally>::games(a0); } }
{ fn call(a0: oware_arena::stats::Tally) { let _: oware_arena::stats::Tally = <oware_arena::stats::Tally>::reversed(a0); } }
{ fn call(a0: &oware_arena::stats::Tally) { let _: f64 = <oware_arena::stats::Tally>::score(a0); } }
{ fn call(a0: &oware_arena::stats::Tally) { let _: [f64; 2] = <oware_arena::stats::Tally>::score_interval(a0); } }
{ fn call(a0: &[[usize; 2]]) { let _: [f64; 2] = oware_arena::stats::clustered_interval(a0); } }
{ fn call(a0: f64) { let _: f64 = oware_arena::stats::elo_from_score(a0); } }
{ fn call(a0: usize, a1: &[([usize; 2], oware_arena::stats::Tally)], a2: usize) { let _: Vec<oware_arena::stats::Rating> = oware_arena::stats::rate(a0, a1, a2); } }
{ fn call(a0: f64) { let _: f64 = oware_arena::stats::score_from_elo(a0); } }
{ use oware_arena::tournament; }
{ use oware_arena::tournament::Schedule; }
let _ = |x: oware_arena::tournament::Schedule| if let oware_arena::tournament::Schedule::Gauntlet { .. } = x {  };
let _ = |x: oware_arena::tournament::Schedule| if let oware_arena::tournament::Schedule::Gauntlet { challengers: it, .. } = x { let _: usize = it; };
let _ = |x: oware_arena::tournament::Schedule| if let oware_arena::tournament::Schedule::RoundRobin { .. } = x {  };
{ use oware_arena::tournament::PairingReport; }
let _ = |x: oware_arena::tournament::PairingReport| if let oware_arena::tournament::PairingReport { indices: it, .. } = x { let _: [usize; 2] = it; };
let _ = |x: oware_arena::tournament::PairingReport| if let oware_arena::tournament::PairingReport { player: it, .. } = x { let _: String = it; };
let _ = |x: oware_arena::tournament::PairingReport| if let oware_arena::tournament::PairingReport { result: it, .. } = x { let _: oware_arena::report::MatchReport = it; };
{ use oware_arena::tournament::Standing; }
let _ = |x: oware_arena::tournament::Standing| if let oware_arena::tournament::Standing { draws: it, .. } = x { let _: u64 = it; };
let _ = |x: oware_arena::tournament::Standing| if let oware_arena::tournament::Standing { elo: it, .. } = x { let _: f64 = it; };
let _ = |x: oware_arena::tournament::Standing| if let oware_arena::tournament::Standing { elo_interval: it, .. } = x { let _: [f64; 2] = it; };
let _ = |x: oware_arena::tournament::Standing| if let oware_arena::tournament::Standing { games: it, .. } = x { let _: u64 = it; };
let _ = |x: oware_arena::tournament::Standing| if let oware_arena::tournament::Standing { index: it, .. } = x { let _: usize = it; };
let _ = |x: oware_arena::tournament::Standing| if let oware_arena::tournament::Standing { losses: it, .. } = x { let _: u64 = it; };
let _ = |x: oware_arena::tournament::Standing| if let oware_arena::tournament::Standing { player: it, .. } = x { let _: String = it; };
let _ = |x: oware_arena::tournament::Standing| if let oware_arena::tournament::Standing { score: it, .. } = x { let _: f64 = it; };
let _ = |x: oware_arena::tournament::Standing| if let oware_arena::tournament::Standing { weights_sha256: it, .. } = x { let _: Option<String> = it; };
let _ = |x: oware_arena::tournament::Standing| if let oware_arena::tournament::Standing { wins: it, .. } = x { let _: u64 = it; };
{ use oware_arena::tournament::Tournament; }
{ fn call(a0: &mut oware_arena::tournament::Tournament, a1: oware_arena::Fixture, a2: &oware_arena::PlayedPair) { let _: () = <oware_arena::tournament::Tournament>::add(a0, a1, a2); } }
{ fn call(a0: &oware_arena::tournament::Tournament, a1: &oware_arena::Arena) { let _: Result<Vec<oware_arena::Fixture>, oware_arena::Error> = <oware_arena::tournament::Tournament>::fixtures(a0, a1); } }
{ fn call(a0: usize, a1: oware_arena::tournament::Schedule) { let _: Result<oware_arena::tournament::Tournament, oware_arena::Error> = <oware_arena::tournament::Tournament>::new(a0, a1); } }
{ fn call(a0: &oware_arena::tournament::Tournament, a1: &oware_arena::Arena, a2: &[oware_arena::Contender], a3: usize) { let _: oware_arena::tournament::TournamentReport = <oware_arena::tournament::Tournament>::report(a0, a1, a2, a3); } }
{ use oware_arena::tournament::TournamentReport; }
let _ = |x: oware_arena::tournament::TournamentReport| if let oware_arena::tournament::TournamentReport { anchor: it, .. } = x { let _: String = it; };
let _ = |x: oware_arena::tournament::TournamentReport| if let oware_arena::tournament::TournamentReport { conditions: it, .. } = x { let _: oware_arena::report::Conditions = it; };
let _ = |x: oware_arena::tournament::TournamentReport| if let oware_arena::tournament::TournamentReport { interrupted: it, .. } = x { let _: bool = it; };
let _ = |x: oware_arena::tournament::TournamentReport| if let oware_arena::tournament::TournamentReport { matches: it, .. } = x { let _: Vec<oware_arena::tournament::PairingReport> = it; };
let _ = |x: oware_arena::tournament::TournamentReport| if let oware_arena::tournament::TournamentReport { players: it, .. } = x { let _: Vec<oware_arena::tournament::Standing> = it; };
let _ = |x: oware_arena::tournament::TournamentReport| if let oware_arena::tournament::TournamentReport { schedule: it, .. } = x { let _: oware_arena::tournament::Schedule = it; };
let _: &usize = &oware_arena::tournament::MAX_PLAYERS;
{ use oware_arena::uci; }
{ use oware_arena::uci::Command; }
let _ = |x: oware_arena::uci::Command| if let oware_arena::uci::Command::Go(a0) = x { let _: (oware_arena::uci::Go) = (a0); };
let _ = |x: oware_arena::uci::Command| if let oware_arena::uci::Command::Ignored { .. } = x {  };
let _ = |x: oware_arena::uci::Command| if let oware_arena::uci::Command::IsReady { .. } = x {  };
let _ = |x: oware_arena::uci::Command| if let oware_arena::uci::Command::NewGame { .. } = x {  };
let _ = |x: oware_arena::uci::Command| if let oware_arena::uci::Command::PonderHit { .. } = x {  };
let _ = |x: oware_arena::uci::Command| if let oware_arena::uci::Command::Position(a0) = x { let _: (Result<oware_core::Game, String>) = (a0); };
let _ = |x: oware_arena::uci::Command| if let oware_arena::uci::Command::Quit { .. } = x {  };
let _ = |x: oware_arena::uci::Command| if let oware_arena::uci::Command::Stop { .. } = x {  };
let _ = |x: oware_arena::uci::Command| if let oware_arena::uci::Command::Uci { .. } = x {  };
let _ = |x: oware_arena::uci::Command| if let oware_arena::uci::Command::Unknown(a0) = x { let _: (String) = (a0); };
{ fn call(a0: &str, a1: oware_core::Rules) { let _: oware_arena::uci::Command = <oware_arena::uci::Command>::parse(a0, a1); } }
{ use oware_arena::uci::Go; }
let _ = |x: oware_arena::uci::Go| if let oware_arena::uci::Go { ignored: it, .. } = x { let _: Vec<String> = it; };
let _ = |x: oware_arena::uci::Go| if let oware_arena::uci::Go { infinite: it, .. } = x { let _: bool = it; };
let _ = |x: oware_arena::uci::Go| if let oware_arena::uci::Go { ponder: it, .. } = x { let _: bool = it; };
{ fn call(a0: &oware_arena::uci::Go, a1: oware_core::Side, a2: oware_search::Budget) { let _: oware_search::Budget = <oware_arena::uci::Go>::budget(a0, a1, a2); } }
{ fn call(a0: &oware_arena::Contender, a1: u64, a2: &std::sync::mpsc::Receiver<String>, a3: impl std::io::Write + Send, a4: &dyn oware_search::Monitor) { let _: Result<(), oware_arena::Error> = oware_arena::uci::serve(a0, a1, a2, a3, a4); } }
{ use oware_arena::Entrant; }
let _ = |x: oware_arena::Entrant<'static, i8>| if let oware_arena::Entrant::Contender(a0) = x { let _: (&'static oware_arena::Contender) = (a0); };
let _ = |x: oware_arena::Entrant<'static, i8>| if let oware_arena::Entrant::Policy(a0) = x { let _: (oware_arena::BatchPolicy<'static, i8>) = (a0); };
{ use oware_arena::Error; }
let _ = |x: oware_arena::Error| if let oware_arena::Error::Checkpoint(a0) = x { let _: (oware_net::LoadError) = (a0); };
let _ = |x: oware_arena::Error| if let oware_arena::Error::Engine { .. } = x {  };
let _ = |x: oware_arena::Error| if let oware_arena::Error::Engine { command: it, .. } = x { let _: String = it; };
let _ = |x: oware_arena::Error| if let oware_arena::Error::Engine { problem: it, .. } = x { let _: String = it; };
let _ = |x: oware_arena::Error| if let oware_arena::Error::GameOver { .. } = x {  };
let _ = |x: oware_arena::Error| if let oware_arena::Error::IllegalMove { .. } = x {  };
let _ = |x: oware_arena::Error| if let oware_arena::Error::IllegalMove { action: it, .. } = x { let _: usize = it; };
let _ = |x: oware_arena::Error| if let oware_arena::Error::IllegalMove { position: it, .. } = x { let _: oware_core::Position = it; };
let _ = |x: oware_arena::Error| if let oware_arena::Error::IllegalMove { reason: it, .. } = x { let _: oware_core::Illegal = it; };
let _ = |x: oware_arena::Error| if let oware_arena::Error::MixedRules { .. } = x {  };
let _ = |x: oware_arena::Error| if let oware_arena::Error::MixedRules { first: it, .. } = x { let _: String = it; };
let _ = |x: oware_arena::Error| if let oware_arena::Error::MixedRules { first_rules: it, .. } = x { let _: oware_core::Rules = it; };
let _ = |x: oware_arena::Error| if let oware_arena::Error::MixedRules { second: it, .. } = x { let _: String = it; };
let _ = |x: oware_arena::Error| if let oware_arena::Error::MixedRules { second_rules: it, .. } = x { let _: oware_core::Rules = it; };
let _ = |x: oware_arena::Error| if let oware_arena::Error::Read { .. } = x {  };
let _ = |x: oware_arena::Error| if let oware_arena::Error::Read { cause: it, .. } = x { let _: std::io::Error = it; };
let _ = |x: oware_arena::Error| if let oware_arena::Error::Read { path: it, .. } = x { let _: std::path::PathBuf = it; };
let _ = |x: oware_arena::Error| if let oware_arena::Error::Record { .. } = x {  };
let _ = |x: oware_arena::Error| if let oware_arena::Error::Record { cause: it, .. } = x { let _: oware_arena::records::RecordError = it; };
let _ = |x: oware_arena::Error| if let oware_arena::Error::Record { path: it, .. } = x { let _: std::path::PathBuf = it; };
let _ = |x: oware_arena::Error| if let oware_arena::Error::Setting(a0) = x { let _: (String) = (a0); };
let _ = |x: oware_arena::Error| if let oware_arena::Error::Spec { .. } = x {  };
let _ = |x: oware_arena::Error| if let oware_arena::Error::Spec { problem: it, .. } = x { let _: String = it; };
let _ = |x: oware_arena::Error| if let oware_arena::Error::Spec { spec: it, .. } = x { let _: String = it; };
let _ = |x: oware_arena::Error| if let oware_arena::Error::Table(a0) = x { let _: (oware_endgame::Error) = (a0); };
let _ = |x: oware_arena::Error| if let oware_arena::Error::TableRules { .. } = x {  };
let _ = |x: oware_arena::Error| if let oware_arena::Error::TableRules { found: it, .. } = x { let _: oware_core::Rules = it; };
let _ = |x: oware_arena::Error| if let oware_arena::Error::TableRules { path: it, .. } = x { let _: std::path::PathBuf = it; };
let _ = |x: oware_arena::Error| if let oware_arena::Error::TableRules { wanted: it, .. } = x { let _: oware_core::Rules = it; };
let _ = |x: oware_arena::Error| if let oware_arena::Error::Thread(a0) = x { let _: (std::io::Error) = (a0); };
{ use oware_arena::Arena; }
let _ = |x: oware_arena::Arena| if let oware_arena::Arena { openings: it, .. } = x { let _: oware_arena::Openings = it; };
let _ = |x: oware_arena::Arena| if let oware_arena::Arena { ply_limit: it, .. } = x { let _: u32 = it; };
let _ = |x: oware_arena::Arena| if let oware_arena::Arena { seed: it, .. } = x { let _: u64 = it; };
let _ = |x: oware_arena::Arena| if let oware_arena::Arena { threads: it, .. } = x { let _: usize = it; };
{ fn call(a0: &oware_arena::Arena, a1: &oware_core::Game) { let _: bool = <oware_arena::Arena>::is_finished(a0, a1); } }
{ fn call(a0: &oware_arena::Arena) { let _: Vec<oware_arena::Fixture> = <oware_arena::Arena>::match_fixtures(a0); } }
{ fn call(a0: oware_arena::Openings, a1: u64) { let _: oware_arena::Arena = <oware_arena::Arena>::new(a0, a1); } }
{ fn call(a0: &oware_arena::Arena, a1: &[oware_arena::Contender], a2: &[oware_arena::Fixture], a3: &dyn oware_search::Monitor, a4: impl FnMut(oware_arena::Fixture, oware_arena::PlayedPair) -> std::ops::ControlFlow<()>) { let _: Result<(), oware_arena::Error> = <oware_arena::Arena>::play(a0, a1, a2, a3, a4); } }
{ fn call(a0: &oware_arena::Arena, a1: &oware_arena::Contender, a2: &oware_arena::Contender, a3: &dyn oware_search::Monitor) { let _: Result<oware_arena::MatchResult, oware_arena::Error> = <oware_arena::Arena>::play_match(a0, a1, a2, a3); } }
{ fn call(a0: &oware_arena::Arena, a1: usize, a2: oware_core::Side) { let _: u64 = <oware_arena::Arena>::player_seed(a0, a1, a2); } }
{ fn call<E: From<oware_arena::Error>>(a0: &oware_arena::Arena, a1: [oware_arena::Entrant<'_, E>; 2], a2: &dyn oware_search::Monitor) { let _: Result<oware_arena::MatchResult, E> = <oware_arena::Arena>::play_batched(a0, a1, a2); } }
{ use oware_arena::Contender; }
{ fn call(a0: &oware_arena::Contender, a1: &str, a2: oware_core::Rules) { let _: Result<(), oware_arena::Error> = <oware_arena::Contender>::check_rules(a0, a1, a2); } }
{ fn call(a0: &oware_arena::Contender) { let _: _ = <oware_arena::Contender>::file_rules(a0); } }
{ fn call(a0: oware_net::Network, a1: oware_search::Budget) { let _: oware_arena::Contender = <oware_arena::Contender>::from_network(a0, a1); } }
{ fn call(a0: &[oware_arena::PlayerSpec], a1: Option<oware_core::Rules>, a2: oware_core::Rules) { let _: Result<Vec<oware_arena::Contender>, oware_arena::Error> = <oware_arena::Contender>::gather(a0, a1, a2); } }
{ fn call(a0: &oware_arena::Contender) { let _: oware_arena::report::Identity = <oware_arena::Contender>::identity(a0); } }
{ fn call(a0: &oware_arena::Contender) { let _: Option<&oware_net::Network> = <oware_arena::Contender>::network(a0); } }
{ fn call(a0: oware_arena::PlayerSpec, a1: oware_core::Rules) { let _: Result<oware_arena::Contender, oware_arena::Error> = <oware_arena::Contender>::new(a0, a1); } }
{ fn call(a0: &oware_arena::Contender) { let _: oware_core::Rules = <oware_arena::Contender>::rules(a0); } }
{ fn call(a0: &oware_arena::Contender) { let _: bool = <oware_arena::Contender>::searches(a0); } }
{ fn call(a0: &oware_arena::Contender) { let _: Result<oware_arena::Player, oware_arena::Error> = <oware_arena::Contender>::spawn(a0); } }
{ fn call(a0: &oware_arena::Contender) { let _: &oware_arena::PlayerSpec = <oware_arena::Contender>::spec(a0); } }
{ fn call(a0: &oware_arena::Contender) { let _: Option<&oware_endgame::Table> = <oware_arena::Contender>::table(a0); } }
{ fn call(a0: oware_arena::Contender, a1: oware_core::Rules) { let _: Result<oware_arena::Contender, oware_arena::Error> = <oware_arena::Contender>::under(a0, a1); } }
{ use oware_arena::Crew; }
{ fn call(a0: &oware_arena::Crew, a1: &[(&oware_core::Game, u64)], a2: &dyn oware_search::Monitor) { let _: Result<Vec<oware_core::Action>, oware_arena::Error> = <oware_arena::Crew>::act(a0, a1, a2); } }
{ fn call(a0: &oware_arena::Crew) { let _: &oware_arena::Contender = <oware_arena::Crew>::contender(a0); } }
{ fn call(a0: oware_arena::Contender, a1: usize) { let _: oware_arena::Crew = <oware_arena::Crew>::new(a0, a1); } }
{ fn call<T>(a0: &oware_arena::Crew, a1: impl FnOnce(&mut oware_arena::Player) -> Result<T, oware_arena::Error>) { let _: Result<T, oware_arena::Error> = <oware_arena::Crew>::with_player(a0, a1); } }
{ use oware_arena::Fixture; }
let _ = |x: oware_arena::Fixture| if let oware_arena::Fixture { opening: it, .. } = x { let _: usize = it; };
let _ = |x: oware_arena::Fixture| if let oware_arena::Fixture { players: it, .. } = x { let _: [usize; 2] = it; };
{ use oware_arena::MatchResult; }
{ fn call(a0: &mut oware_arena::MatchResult, a1: &oware_arena::PlayedPair) { let _: () = <oware_arena::MatchResult>::add(a0, a1); } }
{ fn call(a0: &oware_arena::MatchResult) { let _: &oware_arena::stats::Tally = <oware_arena::MatchResult>::tally(a0); } }
{ use oware_arena::Openings; }
{ fn call(a0: &oware_arena::Openings) { let _: usize = <oware_arena::Openings>::count(a0); } }
{ fn call(a0: &std::path::Path, a1: oware_core::Rules, a2: u64) { let _: Result<oware_arena::Openings, oware_arena::Error> = <oware_arena::Openings>::from_file(a0, a1, a2); } }
{ fn call(a0: &oware_arena::Openings, a1: usize) { let _: oware_core::Game = <oware_arena::Openings>::game(a0, a1); } }
{ fn call(a0: oware_arena::Openings, a1: usize) { let _: Result<oware_arena::Openings, oware_arena::Error> = <oware_arena::Openings>::keep_balanced(a0, a1); } }
{ fn call(a0: usize) { let _: Result<usize, oware_arena::Error> = <oware_arena::Openings>::pairs_for(a0); } }
{ fn call(a0: &oware_arena::Openings) { let _: &oware_arena::report::OpeningProtocol = <oware_arena::Openings>::protocol(a0); } }
{ fn call(a0: oware_core::Rules, a1: usize, a2: u32, a3: u64) { let _: Result<oware_arena::Openings, oware_arena::Error> = <oware_arena::Openings>::random(a0, a1, a2, a3); } }
{ fn call(a0: oware_core::Rules, a1: usize, a2: u32, a3: u64) { let _: Result<oware_arena::Openings, oware_arena::Error> = <oware_arena::Openings>::random_balanced(a0, a1, a2, a3); } }
{ fn call(a0: &oware_arena::Openings) { let _: oware_core::Rules = <oware_arena::Openings>::rules(a0); } }
{ fn call(a0: oware_arena::Openings, a1: usize) { let _: oware_arena::Openings = <oware_arena::Openings>::truncated(a0, a1); } }
{ use oware_arena::PlayedGame; }
let _ = |x: oware_arena::PlayedGame| if let oware_arena::PlayedGame { game: it, .. } = x { let _: oware_core::Game = it; };
let _ = |x: oware_arena::PlayedGame| if let oware_arena::PlayedGame { moves: it, .. } = x { let _: [u64; 2] = it; };
let _ = |x: oware_arena::PlayedGame| if let oware_arena::PlayedGame { seat: it, .. } = x { let _: oware_core::Side = it; };
let _ = |x: oware_arena::PlayedGame| if let oware_arena::PlayedGame { thinking: it, .. } = x { let _: [core::time::Duration; 2] = it; };
{ fn call(a0: &oware_arena::PlayedGame) { let _: i8 = <oware_arena::PlayedGame>::margin(a0); } }
{ fn call(a0: oware_core::Game, a1: oware_core::Side) { let _: oware_arena::PlayedGame = <oware_arena::PlayedGame>::new(a0, a1); } }
{ fn call(a0: &mut oware_arena::PlayedGame, a1: oware_core::Action, a2: core::time::Duration) { let _: Result<(), oware_arena::Error> = <oware_arena::PlayedGame>::record(a0, a1, a2); } }
{ fn call(a0: &oware_arena::PlayedGame) { let _: usize = <oware_arena::PlayedGame>::role_to_move(a0); } }
{ use oware_arena::Player; }
{ fn call(a0: &mut oware_arena::Player, a1: &oware_core::Game, a2: &dyn oware_search::Monitor) { let _: Result<oware_core::Action, oware_arena::Error> = <oware_arena::Player>::act(a0, a1, a2); } }
{ fn call(a0: &oware_arena::Player) { let _: oware_search::Budget = <oware_arena::Player>::budget(a0); } }
{ fn call(a0: &mut oware_arena::Player, a1: u64) { let _: Result<(), oware_arena::Error> = <oware_arena::Player>::new_game(a0, a1); } }
{ fn call(a0: &mut oware_arena::Player, a1: &oware_core::Game, a2: oware_search::Budget, a3: &dyn oware_search::Monitor) { let _: Result<oware_search::Line, oware_arena::Error> = <oware_arena::Player>::think(a0, a1, a2, a3); } }
{ use oware_arena::PlayerSpec; }
{ fn call(a0: &oware_arena::PlayerSpec) { let _: oware_search::Budget = <oware_arena::PlayerSpec>::budget(a0); } }
{ fn call(a0: impl core::convert::Into<std::path::PathBuf>) { let _: oware_arena::PlayerSpec = <oware_arena::PlayerSpec>::checkpoint(a0); } }
{ fn call(a0: &oware_arena::PlayerSpec) { let _: Option<&std::path::Path> = <oware_arena::PlayerSpec>::path(a0); } }
{ fn call(a0: &oware_arena::PlayerSpec, a1: impl core::convert::Into<std::path::PathBuf>) { let _: oware_arena::PlayerSpec = <oware_arena::PlayerSpec>::with_checkpoint(a0, a1); } }
let _: &u32 = &oware_arena::DEFAULT_OPENING_PLIES;
let _: &[(&str, &str); 6] = &oware_arena::LEVELS;
let _: &usize = &oware_arena::MAX_GAMES;
{ fn call(a0: &std::path::Path, a1: oware_core::Rules) { let _: Result<oware_endgame::Table, oware_arena::Error> = oware_arena::open_table(a0, a1); } }
{ use oware_arena::BatchPolicy; }
{ use oware_arena::PlayedPair; }
{ use oware_checkpoints; }
let _: &[&[u8]; 5] = &oware_checkpoints::FILES;
{ use oware_core; }
{ use oware_core::random; }
{ fn call(a0: u64, a1: &[u64]) { let _: u64 = oware_core::random::derive_seed(a0, a1); } }
{ fn call(a0: u64, a1: &[u64]) { let _: oware_core::random::Stream = oware_core::random::stream(a0, a1); } }
{ use oware_core::random::Stream; }
{ use oware_core::reference; }
{ use oware_core::reference::ReferenceGame; }
{ fn call(a0: &oware_core::reference::ReferenceGame) { let _: oware_core::Observation = <oware_core::reference::ReferenceGame>::counts(a0); } }
{ fn call(a0: &oware_core::reference::ReferenceGame) { let _: oware_core::ForSouth<i8> = <oware_core::reference::ReferenceGame>::final_margin(a0); } }
{ fn call(a0: &oware_core::reference::ReferenceGame) { let _: oware_core::ActionSet = <oware_core::reference::ReferenceGame>::legal_actions(a0); } }
{ fn call(a0: oware_core::Rules, a1: oware_core::Position) { let _: oware_core::reference::ReferenceGame = <oware_core::reference::ReferenceGame>::new(a0, a1); } }
{ fn call(a0: &oware_core::reference::ReferenceGame) { let _: oware_core::Observation = <oware_core::reference::ReferenceGame>::observation(a0); } }
{ fn call(a0: &mut oware_core::reference::ReferenceGame, a1: oware_core::Action) { let _: () = <oware_core::reference::ReferenceGame>::play(a0, a1); } }
{ fn call(a0: &oware_core::reference::ReferenceGame) { let _: oware_core::Side = <oware_core::reference::ReferenceGame>::to_move(a0); } }
{ use oware_core::specialise; }
{ use oware_core::Ending; }
let _ = |x: oware_core::Ending| if let oware_core::Ending::Majority { .. } = x {  };
let _ = |x: oware_core::Ending| if let oware_core::Ending::NoMove { .. } = x {  };
let _ = |x: oware_core::Ending| if let oware_core::Ending::Repetition { .. } = x {  };
{ use oware_core::Illegal; }
let _ = |x: oware_core::Illegal| if let oware_core::Illegal::EmptyPit { .. } = x {  };
let _ = |x: oware_core::Illegal| if let oware_core::Illegal::GameOver { .. } = x {  };
let _ = |x: oware_core::Illegal| if let oware_core::Illegal::MustFeed { .. } = x {  };
let _ = |x: oware_core::Illegal| if let oware_core::Illegal::WouldStarve { .. } = x {  };
{ use oware_core::MoveError; }
let _ = |x: oware_core::MoveError| if let oware_core::MoveError::Illegal { .. } = x {  };
let _ = |x: oware_core::MoveError| if let oware_core::MoveError::Illegal { played: it, .. } = x { let _: oware_core::Move = it; };
let _ = |x: oware_core::MoveError| if let oware_core::MoveError::Illegal { ply: it, .. } = x { let _: usize = it; };
let _ = |x: oware_core::MoveError| if let oware_core::MoveError::Illegal { reason: it, .. } = x { let _: oware_core::Illegal = it; };
let _ = |x: oware_core::MoveError| if let oware_core::MoveError::Letter { .. } = x {  };
let _ = |x: oware_core::MoveError| if let oware_core::MoveError::Letter { letter: it, .. } = x { let _: char = it; };
let _ = |x: oware_core::MoveError| if let oware_core::MoveError::Letter { ply: it, .. } = x { let _: usize = it; };
let _ = |x: oware_core::MoveError| if let oware_core::MoveError::OutOfTurn { .. } = x {  };
let _ = |x: oware_core::MoveError| if let oware_core::MoveError::OutOfTurn { played: it, .. } = x { let _: oware_core::Move = it; };
let _ = |x: oware_core::MoveError| if let oware_core::MoveError::OutOfTurn { ply: it, .. } = x { let _: usize = it; };
{ use oware_core::PositionError; }
let _ = |x: oware_core::PositionError| if let oware_core::PositionError::Count { .. } = x {  };
let _ = |x: oware_core::PositionError| if let oware_core::PositionError::Count { index: it, .. } = x { let _: usize = it; };
let _ = |x: oware_core::PositionError| if let oware_core::PositionError::Count { text: it, .. } = x { let _: String = it; };
let _ = |x: oware_core::PositionError| if let oware_core::PositionError::Fen(a0) = x { let _: (String) = (a0); };
let _ = |x: oware_core::PositionError| if let oware_core::PositionError::FieldCount(a0) = x { let _: (usize) = (a0); };
let _ = |x: oware_core::PositionError| if let oware_core::PositionError::SeedCount(a0) = x { let _: (u64) = (a0); };
let _ = |x: oware_core::PositionError| if let oware_core::PositionError::Side(a0) = x { let _: (String) = (a0); };
{ use oware_core::Rules; }
let _ = |x: oware_core::Rules| if let oware_core::Rules::Abapa { .. } = x {  };
let _ = |x: oware_core::Rules| if let oware_core::Rules::AwariAntilles { .. } = x {  };
let _ = |x: oware_core::Rules| if let oware_core::Rules::AwariOracle { .. } = x {  };
let _ = |x: oware_core::Rules| if let oware_core::Rules::Bantumi { .. } = x {  };
let _ = |x: oware_core::Rules| if let oware_core::Rules::Oware { .. } = x {  };
let _: &[oware_core::Rules; 5] = &oware_core::Rules::ALL;
{ fn call(a0: oware_core::Rules) { let _: bool = <oware_core::Rules>::has_cycles(a0); } }
{ fn call(a0: oware_core::Rules) { let _: &'static str = <oware_core::Rules>::name(a0); } }
{ use oware_core::Side; }
let _ = |x: oware_core::Side| if let oware_core::Side::North { .. } = x {  };
let _ = |x: oware_core::Side| if let oware_core::Side::South { .. } = x {  };
let _: &[oware_core::Side; 2] = &oware_core::Side::ALL;
{ fn call(a0: oware_core::Side) { let _: usize = <oware_core::Side>::index(a0); } }
{ use oware_core::Turn; }
let _ = |x: oware_core::Turn| if let oware_core::Turn::Passes { .. } = x {  };
let _ = |x: oware_core::Turn| if let oware_core::Turn::Stays { .. } = x {  };
{ fn call(a0: oware_core::Turn, a1: oware_core::Side) { let _: oware_core::Side = <oware_core::Turn>::next(a0, a1); } }
{ use oware_core::UnknownRules; }
let _ = |x: oware_core::UnknownRules| if let oware_core::UnknownRules::Ambiguous { .. } = x {  };
let _ = |x: oware_core::UnknownRules| if let oware_core::UnknownRules::Name(a0) = x { let _: (String) = (a0); };
{ use oware_core::Action; }
let _: &[oware_core::Action; 6] = &oware_core::Action::ALL;
{ fn call(a0: oware_core::Action) { let _: usize = <oware_core::Action>::index(a0); } }
{ fn call(a0: usize) { let _: Option<oware_core::Action> = <oware_core::Action>::new(a0); } }
{ use oware_core::ActionSet; }
let _: &oware_core::ActionSet = &oware_core::ActionSet::EMPTY;
{ fn call(a0: oware_core::ActionSet) { let _: u8 = <oware_core::ActionSet>::bits(a0); } }
{ fn call(a0: oware_core::ActionSet, a1: oware_core::Action) { let _: bool = <oware_core::ActionSet>::contains(a0, a1); } }
{ fn call(a0: u8) { let _: oware_core::ActionSet = <oware_core::ActionSet>::from_bits(a0); } }
{ fn call(a0: [bool; 6]) { let _: oware_core::ActionSet = <oware_core::ActionSet>::from_mask(a0); } }
{ fn call(a0: oware_core::ActionSet) { let _: bool = <oware_core::ActionSet>::is_empty(a0); } }
{ fn call(a0: oware_core::ActionSet) { let _: usize = <oware_core::ActionSet>::len(a0); } }
{ fn call(a0: oware_core::ActionSet) { let _: [bool; 6] = <oware_core::ActionSet>::mask(a0); } }
{ fn call(a0: oware_core::ActionSet) { let _: Option<oware_core::Action> = <oware_core::ActionSet>::single(a0); } }
{ fn call(a0: oware_core::ActionSet, a1: &mut oware_core::random::Stream) { let _: Option<oware_core::Action> = <oware_core::ActionSet>::choose(a0, a1); } }
{ use oware_core::Actions; }
{ use oware_core::Board; }
let _: &oware_core::Board = &oware_core::Board::START;
{ fn call(a0: oware_core::Board, a1: oware_core::Rules, a2: oware_core::Action) { let _: Result<(), oware_core::Illegal> = <oware_core::Board>::check(a0, a1, a2); } }
{ fn call(a0: oware_core::Board) { let _: oware_core::Board = <oware_core::Board>::flipped(a0); } }
{ fn call(a0: oware_core::Observation) { let _: Result<oware_core::Board, oware_core::PositionError> = <oware_core::Board>::from_observation(a0); } }
{ fn call(a0: oware_core::Board) { let _: bool = <oware_core::Board>::has_majority(a0); } }
{ fn call(a0: oware_core::Board) { let _: u64 = <oware_core::Board>::key(a0); } }
{ fn call(a0: oware_core::Board, a1: oware_core::Rules) { let _: oware_core::ActionSet = <oware_core::Board>::legal_actions(a0, a1); } }
{ fn call(a0: oware_core::Board) { let _: oware_core::Observation = <oware_core::Board>::observation(a0); } }
{ fn call(a0: oware_core::Board, a1: oware_core::Rules, a2: oware_core::Action) { let _: oware_core::Transition = <oware_core::Board>::play_unchecked(a0, a1, a2); } }
{ fn call(a0: oware_core::Board, a1: oware_core::Rules) { let _: oware_core::ActionSet = <oware_core::Board>::playable_actions(a0, a1); } }
{ fn call(a0: oware_core::Board, a1: oware_core::Rules) { let _: oware_core::ForMover<i8> = <oware_core::Board>::repetition_margin(a0, a1); } }
{ fn call(a0: oware_core::Board) { let _: u8 = <oware_core::Board>::row_seeds(a0); } }
{ fn call(a0: oware_core::Board, a1: oware_core::Action) { let _: u8 = <oware_core::Board>::seeds(a0, a1); } }
{ fn call(a0: oware_core::Board) { let _: u8 = <oware_core::Board>::seeds_in_play(a0); } }
{ fn call(a0: oware_core::Board) { let _: u8 = <oware_core::Board>::store(a0); } }
{ fn call(a0: oware_core::Board) { let _: oware_core::ForMover<i8> = <oware_core::Board>::store_margin(a0); } }
{ fn call(a0: oware_core::Board) { let _: oware_core::ForMover<i8> = <oware_core::Board>::swept_margin(a0); } }
{ fn call(a0: oware_core::Board, a1: oware_core::Rules, a2: oware_core::Action) { let _: Result<oware_core::Transition, oware_core::Illegal> = <oware_core::Board>::try_play(a0, a1, a2); } }
{ use oware_core::ForMover; }
let _: i8 = oware_core::ForMover(0).0;
{ fn call(a0: oware_core::ForMover<i8>, a1: oware_core::Turn) { let _: oware_core::ForMover<i8> = <oware_core::ForMover<i8>>::before(a0, a1); } }
{ fn call(a0: oware_core::ForMover<i8>, a1: oware_core::Side) { let _: oware_core::ForSouth<i8> = <oware_core::ForMover<i8>>::for_south(a0, a1); } }
{ use oware_core::ForSouth; }
let _: i8 = oware_core::ForSouth(0).0;
{ fn call(a0: oware_core::ForSouth<i8>, a1: oware_core::Side) { let _: oware_core::ForMover<i8> = <oware_core::ForSouth<i8>>::for_mover(a0, a1); } }
{ use oware_core::Game; }
{ fn call(a0: &oware_core::Game) { let _: oware_core::ForSouth<i8> = <oware_core::Game>::adjudicated_margin(a0); } }
{ fn call(a0: &oware_core::Game) { let _: oware_core::Board = <oware_core::Game>::board(a0); } }
{ fn call(a0: &oware_core::Game) { let _: &[oware_core::Board] = <oware_core::Game>::boards_since_capture(a0); } }
{ fn call(a0: &oware_core::Game, a1: oware_core::Action) { let _: Result<(), oware_core::Illegal> = <oware_core::Game>::check(a0, a1); } }
{ fn call(a0: oware_core::Rules, a1: oware_core::Position) { let _: oware_core::Game = <oware_core::Game>::from_position(a0, a1); } }
{ fn call(a0: &oware_core::Game) { let _: bool = <oware_core::Game>::is_over(a0); } }
{ fn call(a0: &oware_core::Game) { let _: oware_core::ActionSet = <oware_core::Game>::legal_actions(a0); } }
{ fn call(a0: &oware_core::Game) { let _: &[oware_core::Move] = <oware_core::Game>::moves(a0); } }
{ fn call(a0: oware_core::Rules) { let _: oware_core::Game = <oware_core::Game>::new(a0); } }
{ fn call(a0: &oware_core::Game) { let _: String = <oware_core::Game>::notation(a0); } }
{ fn call(a0: &oware_core::Game) { let _: Option<oware_core::Outcome> = <oware_core::Game>::outcome(a0); } }
{ fn call(a0: &mut oware_core::Game, a1: oware_core::Action) { let _: oware_core::Transition = <oware_core::Game>::play(a0, a1); } }
{ fn call(a0: &mut oware_core::Game, a1: oware_core::Move) { let _: Result<oware_core::Transition, oware_core::MoveError> = <oware_core::Game>::play_move(a0, a1); } }
{ fn call(a0: &mut oware_core::Game, a1: &str) { let _: Result<(), oware_core::MoveError> = <oware_core::Game>::play_moves(a0, a1); } }
{ fn call(a0: &oware_core::Game) { let _: oware_core::Position = <oware_core::Game>::position(a0); } }
{ fn call(a0: &mut oware_core::Game, a1: oware_core::Position) { let _: () = <oware_core::Game>::restart(a0, a1); } }
{ fn call(a0: &oware_core::Game) { let _: oware_core::Rules = <oware_core::Game>::rules(a0); } }
{ fn call(a0: &oware_core::Game, a1: &[oware_core::Action]) { let _: String = <oware_core::Game>::spell(a0, a1); } }
{ fn call(a0: &oware_core::Game) { let _: oware_core::Position = <oware_core::Game>::start(a0); } }
{ fn call(a0: &oware_core::Game) { let _: oware_core::Side = <oware_core::Game>::to_move(a0); } }
{ fn call(a0: &mut oware_core::Game, a1: oware_core::Action) { let _: Result<oware_core::Transition, oware_core::Illegal> = <oware_core::Game>::try_play(a0, a1); } }
{ fn call(a0: &mut oware_core::Game) { let _: Option<oware_core::Move> = <oware_core::Game>::undo(a0); } }
{ use oware_core::History; }
{ fn call(a0: &mut oware_core::History) { let _: () = <oware_core::History>::pop(a0); } }
{ fn call(a0: &mut oware_core::History, a1: oware_core::Board) { let _: () = <oware_core::History>::push(a0, a1); } }
{ fn call(a0: &oware_core::History) { let _: usize = <oware_core::History>::quiet_at_root(a0); } }
{ fn call(a0: &oware_core::History, a1: oware_core::Board, a2: usize) { let _: bool = <oware_core::History>::repeats(a0, a1, a2); } }
{ fn call(a0: &mut oware_core::History) { let _: () = <oware_core::History>::rewind(a0); } }
{ fn call(a0: &mut oware_core::History, a1: &oware_core::Game) { let _: () = <oware_core::History>::set_root(a0, a1); } }
{ use oware_core::Move; }
let _ = |x: oware_core::Move| if let oware_core::Move { action: it, .. } = x { let _: oware_core::Action = it; };
let _ = |x: oware_core::Move| if let oware_core::Move { side: it, .. } = x { let _: oware_core::Side = it; };
{ fn call(a0: char) { let _: Option<oware_core::Move> = <oware_core::Move>::from_letter(a0); } }
{ fn call(a0: oware_core::Move) { let _: char = <oware_core::Move>::letter(a0); } }
{ use oware_core::Outcome; }
let _ = |x: oware_core::Outcome| if let oware_core::Outcome { ending: it, .. } = x { let _: oware_core::Ending = it; };
let _ = |x: oware_core::Outcome| if let oware_core::Outcome { margin: it, .. } = x { let _: oware_core::ForSouth<i8> = it; };
{ fn call(a0: oware_core::Outcome, a1: oware_core::Side) { let _: f32 = <oware_core::Outcome>::seeds(a0, a1); } }
{ fn call(a0: oware_core::Outcome) { let _: Option<oware_core::Side> = <oware_core::Outcome>::winner(a0); } }
{ use oware_core::Position; }
let _: &oware_core::Position = &oware_core::Position::START;
{ fn call(a0: oware_core::Position, a1: oware_core::Transition) { let _: oware_core::Position = <oware_core::Position>::after(a0, a1); } }
{ fn call(a0: oware_core::Position) { let _: oware_core::Board = <oware_core::Position>::board(a0); } }
{ fn call(a0: oware_core::Position) { let _: oware_core::Observation = <oware_core::Position>::counts(a0); } }
{ fn call(a0: oware_core::Observation, a1: oware_core::Side) { let _: Result<oware_core::Position, oware_core::PositionError> = <oware_core::Position>::from_counts(a0, a1); } }
{ fn call(a0: oware_core::Board, a1: oware_core::Side) { let _: oware_core::Position = <oware_core::Position>::new(a0, a1); } }
{ fn call(a0: oware_core::Position, a1: oware_core::Side) { let _: oware_core::Board = <oware_core::Position>::seen_by(a0, a1); } }
{ fn call(a0: oware_core::Position) { let _: oware_core::Side = <oware_core::Position>::to_move(a0); } }
{ fn call(a0: oware_core::Position) { let _: String = <oware_core::Position>::diagram(a0); } }
{ fn call(a0: oware_core::Position, a1: oware_core::Rules, a2: oware_core::Action) { let _: Result<oware_core::Trace, oware_core::Illegal> = <oware_core::Position>::trace(a0, a1, a2); } }
{ use oware_core::Trace; }
let _ = |x: oware_core::Trace| if let oware_core::Trace { captured: it, .. } = x { let _: Vec<usize> = it; };
let _ = |x: oware_core::Trace| if let oware_core::Trace { origin: it, .. } = x { let _: usize = it; };
let _ = |x: oware_core::Trace| if let oware_core::Trace { sown: it, .. } = x { let _: Vec<usize> = it; };
{ use oware_core::Transition; }
let _ = |x: oware_core::Transition| if let oware_core::Transition { board: it, .. } = x { let _: oware_core::Board = it; };
let _ = |x: oware_core::Transition| if let oware_core::Transition { captured: it, .. } = x { let _: u8 = it; };
let _ = |x: oware_core::Transition| if let oware_core::Transition { turn: it, .. } = x { let _: oware_core::Turn = it; };
let _: &u32 = &oware_core::DEFAULT_PLY_LIMIT;
let _: &u32 = &oware_core::MAX_PERFT_DEPTH;
let _: &usize = &oware_core::OBSERVATION_LEN;
let _: &usize = &oware_core::PITS;
let _: &u8 = &oware_core::SEEDS;
let _: &usize = &oware_core::SHORTEST_CYCLE;
let _: &&str = &oware_core::VERSION;
{ fn call(a0: &oware_core::Game, a1: u32) { let _: u64 = oware_core::perft(a0, a1); } }
{ use oware_core::Observation; }
{ use oware_endgame; }
{ use oware_endgame::index; }
{ fn call(a0: &oware_endgame::index::Pits, a1: u8) { let _: Option<oware_core::Board> = oware_endgame::index::board(a0, a1); } }
{ fn call(a0: u8) { let _: u64 = oware_endgame::index::first(a0); } }
{ fn call(a0: oware_core::Board) { let _: oware_endgame::index::Pits = oware_endgame::index::pits(a0); } }
{ fn call(a0: &oware_endgame::index::Pits) { let _: u64 = oware_endgame::index::rank(a0); } }
{ fn call(a0: u64) { let _: oware_endgame::index::Pits = oware_endgame::index::unrank(a0); } }
{ use oware_endgame::index::Pits; }
{ use oware_endgame::Error; }
let _ = |x: oware_endgame::Error| if let oware_endgame::Error::Damaged { .. } = x {  };
let _ = |x: oware_endgame::Error| if let oware_endgame::Error::Damaged { path: it, .. } = x { let _: std::path::PathBuf = it; };
let _ = |x: oware_endgame::Error| if let oware_endgame::Error::Damaged { seeds: it, .. } = x { let _: u8 = it; };
let _ = |x: oware_endgame::Error| if let oware_endgame::Error::DamagedHeader(a0) = x { let _: (std::path::PathBuf) = (a0); };
let _ = |x: oware_endgame::Error| if let oware_endgame::Error::Foreign(a0) = x { let _: (std::path::PathBuf) = (a0); };
let _ = |x: oware_endgame::Error| if let oware_endgame::Error::Io { .. } = x {  };
let _ = |x: oware_endgame::Error| if let oware_endgame::Error::Io { cause: it, .. } = x { let _: std::io::Error = it; };
let _ = |x: oware_endgame::Error| if let oware_endgame::Error::Io { path: it, .. } = x { let _: std::path::PathBuf = it; };
let _ = |x: oware_endgame::Error| if let oware_endgame::Error::Locked(a0) = x { let _: (std::path::PathBuf) = (a0); };
let _ = |x: oware_endgame::Error| if let oware_endgame::Error::Newer { .. } = x {  };
let _ = |x: oware_endgame::Error| if let oware_endgame::Error::Newer { path: it, .. } = x { let _: std::path::PathBuf = it; };
let _ = |x: oware_endgame::Error| if let oware_endgame::Error::Newer { version: it, .. } = x { let _: u32 = it; };
let _ = |x: oware_endgame::Error| if let oware_endgame::Error::OtherRules { .. } = x {  };
let _ = |x: oware_endgame::Error| if let oware_endgame::Error::OtherRules { found: it, .. } = x { let _: oware_core::Rules = it; };
let _ = |x: oware_endgame::Error| if let oware_endgame::Error::OtherRules { path: it, .. } = x { let _: std::path::PathBuf = it; };
let _ = |x: oware_endgame::Error| if let oware_endgame::Error::Threads(a0) = x { let _: (rayon::ThreadPoolBuildError) = (a0); };
let _ = |x: oware_endgame::Error| if let oware_endgame::Error::TooLarge { .. } = x {  };
let _ = |x: oware_endgame::Error| if let oware_endgame::Error::TooLarge { available: it, .. } = x { let _: u64 = it; };
let _ = |x: oware_endgame::Error| if let oware_endgame::Error::TooLarge { needed: it, .. } = x { let _: u64 = it; };
let _ = |x: oware_endgame::Error| if let oware_endgame::Error::TooLarge { resource: it, .. } = x { let _: &'static str = it; };
let _ = |x: oware_endgame::Error| if let oware_endgame::Error::TooManySeeds(a0) = x { let _: (u8) = (a0); };
{ use oware_endgame::Bounds; }
let _ = |x: oware_endgame::Bounds| if let oware_endgame::Bounds { lower: it, .. } = x { let _: i8 = it; };
let _ = |x: oware_endgame::Bounds| if let oware_endgame::Bounds { upper: it, .. } = x { let _: i8 = it; };
{ fn call(a0: oware_endgame::Bounds) { let _: Option<i8> = <oware_endgame::Bounds>::result(a0); } }
{ use oware_endgame::Build; }
{ fn call(a0: u8) { let _: Result<[u64; 2], oware_endgame::Error> = <oware_endgame::Build>::needs(a0); } }
{ fn call(a0: &std::path::Path, a1: oware_core::Rules, a2: u8) { let _: Result<oware_endgame::Build, oware_endgame::Error> = <oware_endgame::Build>::plan(a0, a1, a2); } }
{ fn call(a0: &mut oware_endgame::Build, a1: usize, a2: &(dyn Fn() -> bool + Sync), a3: &mut dyn FnMut(oware_endgame::LayerDone)) { let _: Result<(), oware_endgame::Error> = <oware_endgame::Build>::run(a0, a1, a2, a3); } }
{ fn call(a0: &oware_endgame::Build) { let _: Option<u8> = <oware_endgame::Build>::solved(a0); } }
{ use oware_endgame::LayerDone; }
let _ = |x: oware_endgame::LayerDone| if let oware_endgame::LayerDone { boards: it, .. } = x { let _: u64 = it; };
let _ = |x: oware_endgame::LayerDone| if let oware_endgame::LayerDone { progress: it, .. } = x { let _: f64 = it; };
let _ = |x: oware_endgame::LayerDone| if let oware_endgame::LayerDone { seeds: it, .. } = x { let _: u8 = it; };
{ use oware_endgame::Probe; }
let _ = |x: oware_endgame::Probe| if let oware_endgame::Probe { action: it, .. } = x { let _: Option<oware_core::Action> = it; };
let _ = |x: oware_endgame::Probe| if let oware_endgame::Probe { margin: it, .. } = x { let _: oware_endgame::Bounds = it; };
{ use oware_endgame::Table; }
{ fn call(a0: Vec<u8>) { let _: Result<oware_endgame::Table, oware_endgame::Error> = <oware_endgame::Table>::from_bytes(a0); } }
{ fn call(a0: &std::path::Path) { let _: Result<oware_endgame::Table, oware_endgame::Error> = <oware_endgame::Table>::open(a0); } }
{ fn call(a0: &oware_endgame::Table, a1: oware_core::Board) { let _: Option<oware_endgame::Probe> = <oware_endgame::Table>::probe(a0, a1); } }
{ fn call(a0: &oware_endgame::Table, a1: oware_core::Board, a2: oware_core::Action) { let _: Option<oware_endgame::Bounds> = <oware_endgame::Table>::probe_move(a0, a1, a2); } }
{ fn call(a0: &oware_endgame::Table, a1: &oware_core::Game) { let _: Option<i8> = <oware_endgame::Table>::result(a0, a1); } }
{ fn call(a0: &oware_endgame::Table) { let _: oware_core::Rules = <oware_endgame::Table>::rules(a0); } }
{ fn call(a0: &oware_endgame::Table, a1: &oware_core::Game, a2: oware_core::Action) { let _: oware_core::Action = <oware_endgame::Table>::safer_action(a0, a1, a2); } }
{ fn call(a0: &oware_endgame::Table, a1: &oware_core::Game) { let _: Option<oware_core::Action> = <oware_endgame::Table>::securing_action(a0, a1); } }
{ fn call(a0: &oware_endgame::Table) { let _: u8 = <oware_endgame::Table>::seeds(a0); } }
let _: &u32 = &oware_endgame::FORMAT_VERSION;
let _: &u8 = &oware_endgame::MAX_SEEDS;
{ use oware_env; }
{ use oware_env::Position; }
{ use oware_env::Rules; }
{ use oware_env::ndarray; }
{ use oware_env::oware_core; }
{ use oware_env::Error; }
let _ = |x: oware_env::Error| if let oware_env::Error::FinishedStart { .. } = x {  };
let _ = |x: oware_env::Error| if let oware_env::Error::FinishedStart { board: it, .. } = x { let _: usize = it; };
let _ = |x: oware_env::Error| if let oware_env::Error::FinishedStart { position: it, .. } = x { let _: oware_core::Position = it; };
let _ = |x: oware_env::Error| if let oware_env::Error::IllegalAction { .. } = x {  };
let _ = |x: oware_env::Error| if let oware_env::Error::IllegalAction { action: it, .. } = x { let _: u8 = it; };
let _ = |x: oware_env::Error| if let oware_env::Error::IllegalAction { board: it, .. } = x { let _: usize = it; };
let _ = |x: oware_env::Error| if let oware_env::Error::IllegalAction { position: it, .. } = x { let _: oware_core::Position = it; };
let _ = |x: oware_env::Error| if let oware_env::Error::IllegalAction { reason: it, .. } = x { let _: oware_core::Illegal = it; };
let _ = |x: oware_env::Error| if let oware_env::Error::NoSuchAction { .. } = x {  };
let _ = |x: oware_env::Error| if let oware_env::Error::NoSuchAction { action: it, .. } = x { let _: i128 = it; };
let _ = |x: oware_env::Error| if let oware_env::Error::NoSuchAction { board: it, .. } = x { let _: usize = it; };
let _ = |x: oware_env::Error| if let oware_env::Error::OutOfRange { .. } = x {  };
let _ = |x: oware_env::Error| if let oware_env::Error::OutOfRange { max: it, .. } = x { let _: usize = it; };
let _ = |x: oware_env::Error| if let oware_env::Error::OutOfRange { min: it, .. } = x { let _: usize = it; };
let _ = |x: oware_env::Error| if let oware_env::Error::OutOfRange { name: it, .. } = x { let _: &'static str = it; };
let _ = |x: oware_env::Error| if let oware_env::Error::OutOfRange { value: it, .. } = x { let _: usize = it; };
let _ = |x: oware_env::Error| if let oware_env::Error::Snapshot(a0) = x { let _: (String) = (a0); };
let _ = |x: oware_env::Error| if let oware_env::Error::WrongLength { .. } = x {  };
let _ = |x: oware_env::Error| if let oware_env::Error::WrongLength { boards: it, .. } = x { let _: usize = it; };
let _ = |x: oware_env::Error| if let oware_env::Error::WrongLength { given: it, .. } = x { let _: usize = it; };
let _ = |x: oware_env::Error| if let oware_env::Error::WrongLength { what: it, .. } = x { let _: &'static str = it; };
{ use oware_env::Reset; }
let _ = |x: oware_env::Reset| if let oware_env::Reset::Manual { .. } = x {  };
let _ = |x: oware_env::Reset| if let oware_env::Reset::NextStep { .. } = x {  };
let _ = |x: oware_env::Reset| if let oware_env::Reset::SameStep { .. } = x {  };
{ use oware_env::Config; }
let _ = |x: oware_env::Config| if let oware_env::Config { opening_plies: it, .. } = x { let _: u32 = it; };
let _ = |x: oware_env::Config| if let oware_env::Config { ply_limit: it, .. } = x { let _: u32 = it; };
let _ = |x: oware_env::Config| if let oware_env::Config { positions: it, .. } = x { let _: Vec<oware_core::Position> = it; };
let _ = |x: oware_env::Config| if let oware_env::Config { reset: it, .. } = x { let _: oware_env::Reset = it; };
let _ = |x: oware_env::Config| if let oware_env::Config { rules: it, .. } = x { let _: oware_core::Rules = it; };
let _ = |x: oware_env::Config| if let oware_env::Config { seed: it, .. } = x { let _: u64 = it; };
let _ = |x: oware_env::Config| if let oware_env::Config { threads: it, .. } = x { let _: usize = it; };
{ fn call(a0: &oware_env::Config, a1: usize) { let _: Result<(), oware_env::Error> = <oware_env::Config>::validate(a0, a1); } }
{ use oware_env::Snapshot; }
{ use oware_env::Step; }
{ fn call(a0: oware_env::Step<'static>) { let _: oware_env::ndarray::ArrayView2<'static, bool> = <oware_env::Step<'static>>::action_mask(a0); } }
{ fn call(a0: oware_env::Step<'static>) { let _: _ = <oware_env::Step<'static>>::ended(a0); } }
{ fn call(a0: oware_env::Step<'static>) { let _: oware_env::ndarray::ArrayView2<'static, bool> = <oware_env::Step<'static>>::final_action_mask(a0); } }
{ fn call(a0: oware_env::Step<'static>) { let _: oware_env::ndarray::ArrayView1<'static, i8> = <oware_env::Step<'static>>::final_margin(a0); } }
{ fn call(a0: oware_env::Step<'static>) { let _: oware_env::ndarray::ArrayView2<'static, u8> = <oware_env::Step<'static>>::final_observation(a0); } }
{ fn call(a0: oware_env::Step<'static>) { let _: oware_env::ndarray::ArrayView1<'static, u8> = <oware_env::Step<'static>>::final_player(a0); } }
{ fn call(a0: oware_env::Step<'static>) { let _: oware_env::ndarray::ArrayView1<'static, u8> = <oware_env::Step<'static>>::mover(a0); } }
{ fn call(a0: oware_env::Step<'static>) { let _: oware_env::ndarray::ArrayView2<'static, u8> = <oware_env::Step<'static>>::observation(a0); } }
{ fn call(a0: oware_env::Step<'static>) { let _: oware_env::ndarray::ArrayView1<'static, u8> = <oware_env::Step<'static>>::player(a0); } }
{ fn call(a0: oware_env::Step<'static>) { let _: oware_env::ndarray::ArrayView1<'static, f32> = <oware_env::Step<'static>>::reward(a0); } }
{ fn call(a0: oware_env::Step<'static>) { let _: oware_env::ndarray::ArrayView2<'static, f32> = <oware_env::Step<'static>>::rewards(a0); } }
{ fn call(a0: oware_env::Step<'static>) { let _: oware_env::ndarray::ArrayView1<'static, bool> = <oware_env::Step<'static>>::terminated(a0); } }
{ fn call(a0: oware_env::Step<'static>) { let _: oware_env::ndarray::ArrayView1<'static, bool> = <oware_env::Step<'static>>::truncated(a0); } }
{ use oware_env::VecEnv; }
{ fn call(a0: &oware_env::VecEnv) { let _: &oware_env::Config = <oware_env::VecEnv>::config(a0); } }
{ fn call(a0: &oware_env::VecEnv) { let _: oware_env::Step<'_> = <oware_env::VecEnv>::current(a0); } }
{ fn call(a0: &oware_env::VecEnv) { let _: usize = <oware_env::VecEnv>::len(a0); } }
{ fn call(a0: usize, a1: oware_env::Config) { let _: Result<oware_env::VecEnv, oware_env::Error> = <oware_env::VecEnv>::new(a0, a1); } }
{ fn call(a0: oware_env::VecEnv) { let _: oware_env::VecEnv = <oware_env::VecEnv>::portable(a0); } }
{ fn call(a0: &oware_env::VecEnv) { let _: _ = <oware_env::VecEnv>::positions(a0); } }
{ fn call(a0: &mut oware_env::VecEnv) { let _: oware_env::Step<'_> = <oware_env::VecEnv>::reset(a0); } }
{ fn call(a0: &mut oware_env::VecEnv, a1: &[bool]) { let _: Result<oware_env::Step<'_>, oware_env::Error> = <oware_env::VecEnv>::reset_where(a0, a1); } }
{ fn call(a0: &mut oware_env::VecEnv, a1: u64) { let _: oware_env::Step<'_> = <oware_env::VecEnv>::reset_with_seed(a0, a1); } }
{ fn call(a0: &mut oware_env::VecEnv, a1: &mut [u8]) { let _: () = <oware_env::VecEnv>::sample_actions(a0, a1); } }
{ fn call(a0: &mut oware_env::VecEnv, a1: Vec<oware_core::Position>) { let _: Result<(), oware_env::Error> = <oware_env::VecEnv>::set_start_positions(a0, a1); } }
{ fn call(a0: &mut oware_env::VecEnv, a1: &[u8]) { let _: Result<oware_env::Step<'_>, oware_env::Error> = <oware_env::VecEnv>::step(a0, a1); } }
{ fn call(a0: &oware_env::Snapshot) { let _: Result<oware_env::VecEnv, oware_env::Error> = <oware_env::VecEnv>::restore(a0); } }
{ fn call(a0: &oware_env::VecEnv) { let _: oware_env::Snapshot = <oware_env::VecEnv>::snapshot(a0); } }
let _: &u32 = &oware_env::CONTRACT_VERSION;
let _: &usize = &oware_env::MAX_BOARDS;
let _: &u32 = &oware_env::MAX_OPENING_PLIES;
{ use oware_net; }
{ use oware_net::features; }
let _: &usize = &oware_net::features::BUCKETS;
let _: &usize = &oware_net::features::INPUTS;
{ fn call(a0: &oware_core::Observation) { let _: [usize; 14] = oware_net::features::active_inputs(a0); } }
{ use oware_net::CheckpointError; }
let _ = |x: oware_net::CheckpointError| if let oware_net::CheckpointError::Damaged(a0) = x { let _: (String) = (a0); };
let _ = |x: oware_net::CheckpointError| if let oware_net::CheckpointError::Foreign(a0) = x { let _: (String) = (a0); };
let _ = |x: oware_net::CheckpointError| if let oware_net::CheckpointError::Newer(a0) = x { let _: (u32) = (a0); };
{ use oware_net::LoadError; }
let _ = |x: oware_net::LoadError| if let oware_net::LoadError::Contents { .. } = x {  };
let _ = |x: oware_net::LoadError| if let oware_net::LoadError::Contents { cause: it, .. } = x { let _: oware_net::CheckpointError = it; };
let _ = |x: oware_net::LoadError| if let oware_net::LoadError::Contents { path: it, .. } = x { let _: std::path::PathBuf = it; };
let _ = |x: oware_net::LoadError| if let oware_net::LoadError::Io { .. } = x {  };
let _ = |x: oware_net::LoadError| if let oware_net::LoadError::Io { cause: it, .. } = x { let _: std::io::Error = it; };
let _ = |x: oware_net::LoadError| if let oware_net::LoadError::Io { path: it, .. } = x { let _: std::path::PathBuf = it; };
{ use oware_net::Skip; }
let _ = |x: oware_net::Skip| if let oware_net::Skip::Ends { .. } = x {  };
let _ = |x: oware_net::Skip| if let oware_net::Skip::None { .. } = x {  };
let _ = |x: oware_net::Skip| if let oware_net::Skip::Starts { .. } = x {  };
{ use oware_net::Architecture; }
let _ = |x: oware_net::Architecture| if let oware_net::Architecture { blocks: it, .. } = x { let _: usize = it; };
let _ = |x: oware_net::Architecture| if let oware_net::Architecture { hidden: it, .. } = x { let _: Vec<usize> = it; };
let _: &usize = &oware_net::Architecture::MAX_BLOCKS;
let _: &usize = &oware_net::Architecture::MAX_LAYERS;
let _: &usize = &oware_net::Architecture::MAX_PARAMETERS;
let _: &usize = &oware_net::Architecture::MAX_WIDTH;
{ fn call(a0: &oware_net::Architecture) { let _: _ = <oware_net::Architecture>::layer_shapes(a0); } }
{ fn call(a0: impl core::convert::Into<Vec<usize>>) { let _: oware_net::Architecture = <oware_net::Architecture>::new(a0); } }
{ fn call(a0: &oware_net::Architecture) { let _: usize = <oware_net::Architecture>::parameters(a0); } }
{ fn call(a0: &oware_net::Architecture, a1: usize) { let _: oware_net::Skip = <oware_net::Architecture>::skip(a0, a1); } }
{ fn call(a0: &oware_net::Architecture) { let _: Result<(), oware_net::ShapeError> = <oware_net::Architecture>::validate(a0); } }
{ fn call(a0: &oware_net::Architecture) { let _: _ = <oware_net::Architecture>::widths(a0); } }
{ fn call(a0: oware_net::Architecture, a1: usize) { let _: oware_net::Architecture = <oware_net::Architecture>::with_blocks(a0, a1); } }
{ use oware_net::Checkpoint; }
let _ = |x: oware_net::Checkpoint| if let oware_net::Checkpoint { provenance: it, .. } = x { let _: oware_net::Provenance = it; };
let _ = |x: oware_net::Checkpoint| if let oware_net::Checkpoint { rules: it, .. } = x { let _: oware_core::Rules = it; };
let _ = |x: oware_net::Checkpoint| if let oware_net::Checkpoint { weights: it, .. } = x { let _: oware_net::Weights = it; };
{ fn call(a0: &[u8]) { let _: Result<oware_net::Checkpoint, oware_net::CheckpointError> = <oware_net::Checkpoint>::from_bytes(a0); } }
{ fn call(a0: oware_core::Rules, a1: oware_net::Weights) { let _: oware_net::Checkpoint = <oware_net::Checkpoint>::new(a0, a1); } }
{ fn call(a0: &oware_net::Checkpoint) { let _: Vec<u8> = <oware_net::Checkpoint>::to_bytes(a0); } }
{ use oware_net::FastEvaluator; }
{ fn call(a0: oware_net::FastEvaluator) { let _: oware_net::FastEvaluator = <oware_net::FastEvaluator>::cached(a0); } }
{ fn call(a0: std::sync::Arc<oware_net::FastWeights>) { let _: oware_net::FastEvaluator = <oware_net::FastEvaluator>::new(a0); } }
{ fn call(a0: oware_net::FastEvaluator) { let _: oware_net::FastEvaluator = <oware_net::FastEvaluator>::portable(a0); } }
{ use oware_net::FastWeights; }
{ fn call(a0: &oware_net::Weights) { let _: oware_net::FastWeights = <oware_net::FastWeights>::new(a0); } }
{ use oware_net::Layer; }
let _ = |x: oware_net::Layer| if let oware_net::Layer { bias: it, .. } = x { let _: Vec<f32> = it; };
let _ = |x: oware_net::Layer| if let oware_net::Layer { weight: it, .. } = x { let _: Vec<f32> = it; };
{ fn call(a0: &oware_net::Layer) { let _: usize = <oware_net::Layer>::inputs(a0); } }
{ fn call(a0: &oware_net::Layer) { let _: usize = <oware_net::Layer>::outputs(a0); } }
{ fn call(a0: &oware_net::Layer, a1: usize) { let _: &[f32] = <oware_net::Layer>::row(a0, a1); } }
{ fn call(a0: &oware_net::Layer) { let _: bool = <oware_net::Layer>::is_sound(a0); } }
{ use oware_net::Network; }
{ fn call(a0: &oware_net::Network) { let _: &oware_net::Checkpoint = <oware_net::Network>::checkpoint(a0); } }
{ fn call(a0: &oware_net::Network) { let _: oware_net::FastEvaluator = <oware_net::Network>::evaluator(a0); } }
{ fn call(a0: &std::path::Path) { let _: Result<oware_net::Network, oware_net::LoadError> = <oware_net::Network>::load(a0); } }
{ fn call(a0: oware_net::Checkpoint) { let _: oware_net::Network = <oware_net::Network>::new(a0); } }
{ fn call(a0: &oware_net::Network, a1: oware_core::Board, a2: oware_core::ActionSet) { let _: oware_search::Evaluation = <oware_net::Network>::predict(a0, a1, a2); } }
{ fn call(a0: &oware_net::Network) { let _: &str = <oware_net::Network>::sha256(a0); } }
{ fn call(a0: oware_core::Rules) { let _: oware_net::Network = <oware_net::Network>::shipped(a0); } }
{ use oware_net::Provenance; }
let _ = |x: oware_net::Provenance| if let oware_net::Provenance { cluster_games: it, .. } = x { let _: u64 = it; };
let _ = |x: oware_net::Provenance| if let oware_net::Provenance { config: it, .. } = x { let _: String = it; };
let _ = |x: oware_net::Provenance| if let oware_net::Provenance { games: it, .. } = x { let _: u64 = it; };
let _ = |x: oware_net::Provenance| if let oware_net::Provenance { iterations: it, .. } = x { let _: u64 = it; };
let _ = |x: oware_net::Provenance| if let oware_net::Provenance { samples: it, .. } = x { let _: u64 = it; };
let _ = |x: oware_net::Provenance| if let oware_net::Provenance { seconds: it, .. } = x { let _: f64 = it; };
let _ = |x: oware_net::Provenance| if let oware_net::Provenance { version: it, .. } = x { let _: String = it; };
{ use oware_net::ShapeError; }
let _ = |x: oware_net::ShapeError| if let oware_net::ShapeError { field: it, .. } = x { let _: &'static str = it; };
let _ = |x: oware_net::ShapeError| if let oware_net::ShapeError { problem: it, .. } = x { let _: String = it; };
{ use oware_net::Weights; }
{ fn call(a0: &oware_net::Weights) { let _: &oware_net::Architecture = <oware_net::Weights>::architecture(a0); } }
{ fn call(a0: &oware_net::Weights) { let _: &[oware_net::Layer] = <oware_net::Weights>::layers(a0); } }
{ fn call(a0: oware_net::Architecture, a1: Vec<oware_net::Layer>) { let _: Result<oware_net::Weights, oware_net::ShapeError> = <oware_net::Weights>::new(a0, a1); } }
{ fn call(a0: &oware_net::Weights, a1: &oware_core::Observation, a2: oware_core::ActionSet) { let _: oware_search::Evaluation = <oware_net::Weights>::predict(a0, a1, a2); } }
{ fn call(a0: &oware_net::Architecture, a1: &mut oware_core::random::Stream) { let _: oware_net::Weights = <oware_net::Weights>::random(a0, a1); } }
{ fn call(a0: &oware_net::Weights) { let _: bool = <oware_net::Weights>::is_sound(a0); } }
{ fn call(a0: &oware_net::Weights) { let _: String = <oware_net::Weights>::sha256(a0); } }
let _: &u32 = &oware_net::FORMAT_VERSION;
let _: &usize = &oware_net::HEADS;
let _: &&str = &oware_net::LATEST;
let _: &usize = &oware_net::MARGIN_HEAD;
let _: &f32 = &oware_net::MARGIN_SCALE;
let _: &usize = &oware_net::VALUE_HEAD;
{ fn call(a0: &[f32; 8], a1: oware_core::ActionSet) { let _: oware_search::Evaluation = oware_net::read_heads(a0, a1); } }
{ use oware_report; }
{ use oware_report::Error; }
let _ = |x: oware_report::Error| if let oware_report::Error::Config { .. } = x {  };
let _ = |x: oware_report::Error| if let oware_report::Error::Config { path: it, .. } = x { let _: std::path::PathBuf = it; };
let _ = |x: oware_report::Error| if let oware_report::Error::Config { problem: it, .. } = x { let _: String = it; };
let _ = |x: oware_report::Error| if let oware_report::Error::Newer { .. } = x {  };
let _ = |x: oware_report::Error| if let oware_report::Error::Newer { path: it, .. } = x { let _: std::path::PathBuf = it; };
let _ = |x: oware_report::Error| if let oware_report::Error::Newer { version: it, .. } = x { let _: u64 = it; };
let _ = |x: oware_report::Error| if let oware_report::Error::NotARun(a0) = x { let _: (std::path::PathBuf) = (a0); };
let _ = |x: oware_report::Error| if let oware_report::Error::Read(a0) = x { let _: (oware_arena::Error) = (a0); };
{ use oware_report::Figure; }
let _ = |x: oware_report::Figure| if let oware_report::Figure { caption: it, .. } = x { let _: String = it; };
let _ = |x: oware_report::Figure| if let oware_report::Figure { name: it, .. } = x { let _: String = it; };
let _ = |x: oware_report::Figure| if let oware_report::Figure { svg: it, .. } = x { let _: String = it; };
{ use oware_report::Report; }
let _: &&str = &oware_report::Report::SIGNATURE;
{ fn call(a0: &oware_report::Report) { let _: &[oware_report::Figure] = <oware_report::Report>::figures(a0); } }
{ fn call(a0: &oware_report::Report) { let _: String = <oware_report::Report>::html(a0); } }
{ fn call(a0: Vec<oware_report::Run>) { let _: oware_report::Report = <oware_report::Report>::new(a0); } }
{ use oware_report::Run; }
{ fn call(a0: &std::path::Path) { let _: Result<oware_report::Run, oware_report::Error> = <oware_report::Run>::read(a0); } }
{ use oware_search; }
{ use oware_search::Exploration; }
let _ = |x: oware_search::Exploration| if let oware_search::Exploration::CautiousPuct { .. } = x {  };
let _ = |x: oware_search::Exploration| if let oware_search::Exploration::CautiousPuct { c: it, .. } = x { let _: f32 = it; };
let _ = |x: oware_search::Exploration| if let oware_search::Exploration::CautiousPuct { caution: it, .. } = x { let _: f32 = it; };
let _ = |x: oware_search::Exploration| if let oware_search::Exploration::CautiousPuct { first_play_reduction: it, .. } = x { let _: f32 = it; };
let _ = |x: oware_search::Exploration| if let oware_search::Exploration::CautiousPuct { prior_floor: it, .. } = x { let _: f32 = it; };
let _ = |x: oware_search::Exploration| if let oware_search::Exploration::Puct { .. } = x {  };
let _ = |x: oware_search::Exploration| if let oware_search::Exploration::Puct { c: it, .. } = x { let _: f32 = it; };
let _ = |x: oware_search::Exploration| if let oware_search::Exploration::Puct { first_play_reduction: it, .. } = x { let _: f32 = it; };
let _ = |x: oware_search::Exploration| if let oware_search::Exploration::Puct { margin_utility: it, .. } = x { let _: f32 = it; };
let _ = |x: oware_search::Exploration| if let oware_search::Exploration::Uct { .. } = x {  };
let _ = |x: oware_search::Exploration| if let oware_search::Exploration::Uct { c: it, .. } = x { let _: f32 = it; };
let _: &oware_search::Exploration = &oware_search::Exploration::NETWORK;
let _: &oware_search::Exploration = &oware_search::Exploration::PLAYOUT;
{ use oware_search::Heuristic; }
let _ = |x: oware_search::Heuristic| if let oware_search::Heuristic::Material { .. } = x {  };
let _ = |x: oware_search::Heuristic| if let oware_search::Heuristic::Positional { .. } = x {  };
{ use oware_search::Verdict; }
let _ = |x: oware_search::Verdict| if let oware_search::Verdict::Draw { .. } = x {  };
let _ = |x: oware_search::Verdict| if let oware_search::Verdict::Loss { .. } = x {  };
let _ = |x: oware_search::Verdict| if let oware_search::Verdict::Win { .. } = x {  };
{ fn call(a0: oware_search::Verdict) { let _: &'static str = <oware_search::Verdict>::name(a0); } }
{ fn call(a0: oware_core::ForMover<i8>) { let _: oware_core::ForMover<oware_search::Verdict> = <oware_search::Verdict>::of(a0); } }
{ fn call(a0: oware_search::Verdict) { let _: f32 = <oware_search::Verdict>::value(a0); } }
{ use oware_search::Budget; }
let _ = |x: oware_search::Budget| if let oware_search::Budget { depth: it, .. } = x { let _: Option<u32> = it; };
let _ = |x: oware_search::Budget| if let oware_search::Budget { nodes: it, .. } = x { let _: Option<u64> = it; };
let _ = |x: oware_search::Budget| if let oware_search::Budget { time: it, .. } = x { let _: Option<core::time::Duration> = it; };
{ fn call(a0: u32) { let _: oware_search::Budget = <oware_search::Budget>::depth(a0); } }
{ fn call(a0: u64) { let _: oware_search::Budget = <oware_search::Budget>::nodes(a0); } }
{ fn call(a0: core::time::Duration) { let _: oware_search::Budget = <oware_search::Budget>::time(a0); } }
{ use oware_search::Candidate; }
let _ = |x: oware_search::Candidate| if let oware_search::Candidate { line: it, .. } = x { let _: oware_search::Line = it; };
let _ = |x: oware_search::Candidate| if let oware_search::Candidate { prior: it, .. } = x { let _: Option<f32> = it; };
{ use oware_search::Clock; }
{ fn call(a0: &oware_search::Clock<'static>) { let _: bool = <oware_search::Clock<'static>>::expired(a0); } }
{ fn call(a0: &oware_search::Clock<'static>) { let _: u64 = <oware_search::Clock<'static>>::nodes(a0); } }
{ fn call(a0: oware_search::Budget, a1: &'static dyn oware_search::Monitor, a2: u64) { let _: oware_search::Clock<'static> = <oware_search::Clock<'static>>::start(a0, a1, a2); } }
{ fn call(a0: &mut oware_search::Clock<'static>) { let _: bool = <oware_search::Clock<'static>>::tick(a0); } }
{ use oware_search::Evaluation; }
let _ = |x: oware_search::Evaluation| if let oware_search::Evaluation { margin: it, .. } = x { let _: oware_core::ForMover<f32> = it; };
let _ = |x: oware_search::Evaluation| if let oware_search::Evaluation { policy: it, .. } = x { let _: [f32; 6] = it; };
let _ = |x: oware_search::Evaluation| if let oware_search::Evaluation { value: it, .. } = x { let _: oware_core::ForMover<f32> = it; };
{ use oware_search::Leaf; }
let _ = |x: oware_search::Leaf| if let oware_search::Leaf { board: it, .. } = x { let _: oware_core::Board = it; };
let _ = |x: oware_search::Leaf| if let oware_search::Leaf { legal: it, .. } = x { let _: oware_core::ActionSet = it; };
{ use oware_search::Line; }
let _ = |x: oware_search::Line| if let oware_search::Line { actions: it, .. } = x { let _: Vec<oware_core::Action> = it; };
let _ = |x: oware_search::Line| if let oware_search::Line { depth: it, .. } = x { let _: u32 = it; };
let _ = |x: oware_search::Line| if let oware_search::Line { nodes: it, .. } = x { let _: u64 = it; };
let _ = |x: oware_search::Line| if let oware_search::Line { score: it, .. } = x { let _: oware_search::Score = it; };
{ fn call(a0: &oware_search::Line) { let _: oware_core::Action = <oware_search::Line>::best(a0); } }
{ fn call(a0: oware_core::Action) { let _: oware_search::Line = <oware_search::Line>::unsearched(a0); } }
{ use oware_search::Minimax; }
{ fn call(a0: u64) { let _: oware_search::Minimax = <oware_search::Minimax>::new(a0); } }
{ fn call(a0: &mut oware_search::Minimax, a1: u64) { let _: () = <oware_search::Minimax>::reset(a0, a1); } }
{ fn call(a0: &mut oware_search::Minimax, a1: &oware_core::Game, a2: oware_search::Budget, a3: &dyn oware_search::Monitor) { let _: Option<oware_search::Line> = <oware_search::Minimax>::search(a0, a1, a2, a3); } }
{ fn call(a0: &mut oware_search::Minimax, a1: &oware_core::Game, a2: oware_core::ActionSet, a3: oware_search::Budget, a4: &dyn oware_search::Monitor) { let _: Option<oware_search::Line> = <oware_search::Minimax>::search_among(a0, a1, a2, a3, a4); } }
{ fn call(a0: oware_search::Heuristic, a1: u64) { let _: oware_search::Minimax = <oware_search::Minimax>::with_heuristic(a0, a1); } }
{ use oware_search::RandomPlayout; }
let _ = |x: oware_search::RandomPlayout| if let oware_search::RandomPlayout { rules: it, .. } = x { let _: oware_core::Rules = it; };
let _ = |x: oware_search::RandomPlayout| if let oware_search::RandomPlayout { stream: it, .. } = x { let _: oware_core::random::Stream = it; };
{ use oware_search::Score; }
let _ = |x: oware_search::Score| if let oware_search::Score { margin: it, .. } = x { let _: Option<f32> = it; };
let _ = |x: oware_search::Score| if let oware_search::Score { value: it, .. } = x { let _: Option<f32> = it; };
let _ = |x: oware_search::Score| if let oware_search::Score { verdict: it, .. } = x { let _: Option<oware_search::Verdict> = it; };
{ use oware_search::Tree; }
{ fn call(a0: &mut oware_search::Tree, a1: f32, a2: f32, a3: &mut oware_core::random::Stream) { let _: () = <oware_search::Tree>::add_root_noise(a0, a1, a2, a3); } }
{ fn call(a0: &oware_search::Tree) { let _: Option<oware_core::Action> = <oware_search::Tree>::best_action(a0); } }
{ fn call(a0: &oware_search::Tree, a1: u64) { let _: Option<oware_search::Line> = <oware_search::Tree>::best_line(a0, a1); } }
{ fn call(a0: &oware_search::Tree) { let _: Vec<oware_search::Candidate> = <oware_search::Tree>::candidates(a0); } }
{ fn call(a0: &oware_search::Tree) { let _: Option<(oware_core::ForMover<f32>, oware_core::ForMover<f32>)> = <oware_search::Tree>::estimate(a0); } }
{ fn call(a0: &oware_search::Tree, a1: f32) { let _: [f32; 6] = <oware_search::Tree>::improved_policy(a0, a1); } }
{ fn call(a0: &oware_search::Tree) { let _: [f32; 6] = <oware_search::Tree>::policy(a0); } }
{ fn call(a0: &oware_search::Tree) { let _: u64 = <oware_search::Tree>::root_visits(a0); } }
{ fn call(a0: &oware_search::Tree, a1: f32, a2: &mut oware_core::random::Stream) { let _: Option<oware_core::Action> = <oware_search::Tree>::sample_action(a0, a1, a2); } }
{ fn call(a0: &mut oware_search::Tree) { let _: u64 = <oware_search::Tree>::try_every_move(a0); } }
{ fn call(a0: &mut oware_search::Tree) { let _: () = <oware_search::Tree>::clear(a0); } }
{ fn call(a0: &mut oware_search::Tree, a1: oware_search::Leaf, a2: &oware_search::Evaluation) { let _: () = <oware_search::Tree>::expand(a0, a1, a2); } }
{ fn call(a0: &oware_search::Tree) { let _: bool = <oware_search::Tree>::has_root(a0); } }
{ fn call(a0: &oware_search::Tree) { let _: bool = <oware_search::Tree>::is_solved(a0); } }
{ fn call(a0: oware_search::Exploration) { let _: oware_search::Tree = <oware_search::Tree>::new(a0); } }
{ fn call(a0: &mut oware_search::Tree) { let _: Option<oware_search::Leaf> = <oware_search::Tree>::next_leaf(a0); } }
{ fn call(a0: &mut oware_search::Tree, a1: &mut impl oware_search::Evaluator, a2: oware_search::Budget, a3: &dyn oware_search::Monitor) { let _: u64 = <oware_search::Tree>::search(a0, a1, a2, a3); } }
{ fn call(a0: &mut oware_search::Tree, a1: &oware_core::Game) { let _: () = <oware_search::Tree>::set_root(a0, a1); } }
{ fn call(a0: &mut oware_search::Tree, a1: &mut impl oware_search::Evaluator) { let _: () = <oware_search::Tree>::simulate(a0, a1); } }
{ fn call(a0: &mut oware_search::Tree, a1: &oware_core::Game, a2: &mut impl oware_search::Evaluator, a3: oware_search::Budget, a4: &dyn oware_search::Monitor) { let _: Option<oware_search::Line> = <oware_search::Tree>::think(a0, a1, a2, a3, a4); } }
{ use oware_search::Uniform; }
{ use oware_search::Unwatched; }
let _: &u32 = &oware_search::MAX_DEPTH;
let _: &u64 = &oware_search::MAX_NODES;
{ use oware_search::Evaluator; }
{ fn call(a0: &mut dyn oware_search::Evaluator, a1: oware_core::Board, a2: oware_core::ActionSet) { let _: oware_search::Evaluation = <dyn oware_search::Evaluator>::evaluate(a0, a1, a2); } }
{ use oware_search::Monitor; }
{ fn call(a0: &dyn oware_search::Monitor, a1: &dyn Fn() -> oware_search::Line) { let _: () = <dyn oware_search::Monitor>::progress(a0, a1); } }
{ fn call(a0: &dyn oware_search::Monitor) { let _: bool = <dyn oware_search::Monitor>::should_stop(a0); } }
{ use oware_selfplay; }
{ use oware_selfplay::Episode; }
{ fn call(a0: &mut oware_selfplay::Episode, a1: oware_search::Leaf, a2: &oware_search::Evaluation) { let _: () = <oware_selfplay::Episode>::expand(a0, a1, a2); } }
{ fn call(a0: oware_selfplay::Episode) { let _: oware_selfplay::PlayedGame = <oware_selfplay::Episode>::finish(a0); } }
{ fn call(a0: oware_selfplay::Settings, a1: oware_core::random::Stream) { let _: oware_selfplay::Episode = <oware_selfplay::Episode>::new(a0, a1); } }
{ fn call(a0: &mut oware_selfplay::Episode) { let _: Option<oware_search::Leaf> = <oware_selfplay::Episode>::next_leaf(a0); } }
{ use oware_selfplay::PlayedGame; }
let _ = |x: oware_selfplay::PlayedGame| if let oware_selfplay::PlayedGame { game: it, .. } = x { let _: oware_core::Game = it; };
let _ = |x: oware_selfplay::PlayedGame| if let oware_selfplay::PlayedGame { samples: it, .. } = x { let _: Vec<oware_selfplay::Sample> = it; };
let _ = |x: oware_selfplay::PlayedGame| if let oware_selfplay::PlayedGame { simulations: it, .. } = x { let _: u64 = it; };
{ use oware_selfplay::ReplayBuffer; }
{ fn call(a0: &oware_selfplay::ReplayBuffer, a1: usize, a2: &mut oware_core::random::Stream) { let _: Vec<oware_selfplay::Sample> = <oware_selfplay::ReplayBuffer>::draw(a0, a1, a2); } }
{ fn call(a0: &mut oware_selfplay::ReplayBuffer, a1: &[oware_selfplay::Sample]) { let _: () = <oware_selfplay::ReplayBuffer>::extend(a0, a1); } }
{ fn call(a0: &oware_selfplay::ReplayBuffer) { let _: bool = <oware_selfplay::ReplayBuffer>::is_empty(a0); } }
{ fn call(a0: &mut oware_selfplay::ReplayBuffer, a1: usize) { let _: () = <oware_selfplay::ReplayBuffer>::keep_newest(a0, a1); } }
{ fn call(a0: &oware_selfplay::ReplayBuffer) { let _: usize = <oware_selfplay::ReplayBuffer>::len(a0); } }
{ fn call(a0: usize) { let _: oware_selfplay::ReplayBuffer = <oware_selfplay::ReplayBuffer>::new(a0); } }
{ fn call(a0: &oware_selfplay::ReplayBuffer, a1: usize) { let _: [&[oware_selfplay::Sample]; 2] = <oware_selfplay::ReplayBuffer>::newest(a0, a1); } }
{ use oware_selfplay::Sample; }
{ fn call(a0: &oware_selfplay::Sample) { let _: oware_core::ActionSet = <oware_selfplay::Sample>::legal(a0); } }
{ fn call(a0: &oware_selfplay::Sample) { let _: oware_core::ForMover<f32> = <oware_selfplay::Sample>::margin(a0); } }
{ fn call(a0: oware_core::Board, a1: oware_core::ActionSet, a2: [f32; 6], a3: oware_core::ForMover<f32>, a4: oware_core::ForMover<f32>) { let _: oware_selfplay::Sample = <oware_selfplay::Sample>::new(a0, a1, a2, a3, a4); } }
{ fn call(a0: &oware_selfplay::Sample) { let _: &oware_core::Observation = <oware_selfplay::Sample>::observation(a0); } }
{ fn call(a0: &oware_selfplay::Sample) { let _: [f32; 6] = <oware_selfplay::Sample>::policy(a0); } }
{ fn call(a0: &oware_selfplay::Sample) { let _: oware_core::ForMover<f32> = <oware_selfplay::Sample>::value(a0); } }
{ use oware_selfplay::Settings; }
let _ = |x: oware_selfplay::Settings| if let oware_selfplay::Settings { exploration: it, .. } = x { let _: oware_search::Exploration = it; };
let _ = |x: oware_selfplay::Settings| if let oware_selfplay::Settings { lambda: it, .. } = x { let _: f32 = it; };
let _ = |x: oware_selfplay::Settings| if let oware_selfplay::Settings { noise_alpha: it, .. } = x { let _: f32 = it; };
let _ = |x: oware_selfplay::Settings| if let oware_selfplay::Settings { noise_share: it, .. } = x { let _: f32 = it; };
let _ = |x: oware_selfplay::Settings| if let oware_selfplay::Settings { opening_plies: it, .. } = x { let _: u32 = it; };
let _ = |x: oware_selfplay::Settings| if let oware_selfplay::Settings { ply_limit: it, .. } = x { let _: u32 = it; };
let _ = |x: oware_selfplay::Settings| if let oware_selfplay::Settings { policy_temperature: it, .. } = x { let _: f32 = it; };
let _ = |x: oware_selfplay::Settings| if let oware_selfplay::Settings { rules: it, .. } = x { let _: oware_core::Rules = it; };
let _ = |x: oware_selfplay::Settings| if let oware_selfplay::Settings { simulations: it, .. } = x { let _: u64 = it; };
let _ = |x: oware_selfplay::Settings| if let oware_selfplay::Settings { temperature: it, .. } = x { let _: f32 = it; };
let _ = |x: oware_selfplay::Settings| if let oware_selfplay::Settings { temperature_plies: it, .. } = x { let _: u32 = it; };
{ fn call(a0: oware_selfplay::Settings, a1: &mut impl oware_search::Evaluator, a2: oware_core::random::Stream, a3: &dyn oware_search::Monitor) { let _: Option<oware_selfplay::PlayedGame> = oware_selfplay::play(a0, a1, a2, a3); } }
{ fn call<E>(a0: oware_selfplay::Settings, a1: impl ExactSizeIterator<Item = oware_core::random::Stream>, a2: usize, a3: &rayon::ThreadPool, a4: impl FnMut(&[oware_search::Leaf]) -> Result<Vec<oware_search::Evaluation>, E>) { let _: Result<Vec<oware_selfplay::PlayedGame>, E> = oware_selfplay::play_batched(a0, a1, a2, a3, a4); } }
{ use oware_train; }
{ use oware_train::Error; }
let _ = |x: oware_train::Error| if let oware_train::Error::Arena(a0) = x { let _: (oware_arena::Error) = (a0); };
let _ = |x: oware_train::Error| if let oware_train::Error::Checkpoint(a0) = x { let _: (oware_net::LoadError) = (a0); };
let _ = |x: oware_train::Error| if let oware_train::Error::Cluster(a0) = x { let _: (String) = (a0); };
let _ = |x: oware_train::Error| if let oware_train::Error::Config(a0) = x { let _: (Vec<String>) = (a0); };
let _ = |x: oware_train::Error| if let oware_train::Error::DeviceFailed { .. } = x {  };
let _ = |x: oware_train::Error| if let oware_train::Error::DeviceFailed { adapter: it, .. } = x { let _: String = it; };
let _ = |x: oware_train::Error| if let oware_train::Error::DeviceFailed { cause: it, .. } = x { let _: String = it; };
let _ = |x: oware_train::Error| if let oware_train::Error::Diverged(a0) = x { let _: (u64) = (a0); };
let _ = |x: oware_train::Error| if let oware_train::Error::Locked(a0) = x { let _: (std::path::PathBuf) = (a0); };
let _ = |x: oware_train::Error| if let oware_train::Error::Newer { .. } = x {  };
let _ = |x: oware_train::Error| if let oware_train::Error::Newer { path: it, .. } = x { let _: std::path::PathBuf = it; };
let _ = |x: oware_train::Error| if let oware_train::Error::Newer { version: it, .. } = x { let _: u32 = it; };
let _ = |x: oware_train::Error| if let oware_train::Error::NoDevice { .. } = x {  };
let _ = |x: oware_train::Error| if let oware_train::Error::NoDevice { cause: it, .. } = x { let _: String = it; };
let _ = |x: oware_train::Error| if let oware_train::Error::NoDevice { device: it, .. } = x { let _: &'static str = it; };
let _ = |x: oware_train::Error| if let oware_train::Error::NoDevice { needs: it, .. } = x { let _: &'static str = it; };
let _ = |x: oware_train::Error| if let oware_train::Error::NoState { .. } = x {  };
let _ = |x: oware_train::Error| if let oware_train::Error::NoState { folder: it, .. } = x { let _: std::path::PathBuf = it; };
let _ = |x: oware_train::Error| if let oware_train::Error::NoState { problem: it, .. } = x { let _: String = it; };
let _ = |x: oware_train::Error| if let oware_train::Error::RunExists(a0) = x { let _: (std::path::PathBuf) = (a0); };
let _ = |x: oware_train::Error| if let oware_train::Error::Threads(a0) = x { let _: (rayon::ThreadPoolBuildError) = (a0); };
let _ = |x: oware_train::Error| if let oware_train::Error::Write { .. } = x {  };
let _ = |x: oware_train::Error| if let oware_train::Error::Write { cause: it, .. } = x { let _: std::io::Error = it; };
let _ = |x: oware_train::Error| if let oware_train::Error::Write { path: it, .. } = x { let _: std::path::PathBuf = it; };
{ use oware_train::Finish; }
let _ = |x: oware_train::Finish| if let oware_train::Finish::Completed { .. } = x {  };
let _ = |x: oware_train::Finish| if let oware_train::Finish::Interrupted { .. } = x {  };
{ use oware_train::Report; }
let _ = |x: oware_train::Report| if let oware_train::Report::Iteration(a0) = x { let _: (Box<oware_train::Metrics>) = (a0); };
let _ = |x: oware_train::Report| if let oware_train::Report::Warning(a0) = x { let _: (String) = (a0); };
{ use oware_train::RunBudget; }
let _ = |x: oware_train::RunBudget| if let oware_train::RunBudget::Iterations(a0) = x { let _: (u64) = (a0); };
let _ = |x: oware_train::RunBudget| if let oware_train::RunBudget::Time(a0) = x { let _: (core::time::Duration) = (a0); };
{ use oware_train::Config; }
{ fn call(a0: &oware_train::Config) { let _: &oware_net::Architecture = <oware_train::Config>::architecture(a0); } }
{ fn call(a0: &oware_train::Config) { let _: oware_train::RunBudget = <oware_train::Config>::budget(a0); } }
{ fn call(a0: &oware_train::Config) { let _: usize = <oware_train::Config>::final_games(a0); } }
{ fn call(a0: &oware_train::Config, a1: f64) { let _: f64 = <oware_train::Config>::learning_rate_at(a0, a1); } }
{ fn call(a0: &oware_train::Config) { let _: oware_core::Rules = <oware_train::Config>::rules(a0); } }
{ fn call(a0: &oware_train::Config) { let _: u64 = <oware_train::Config>::seed(a0); } }
{ fn call(a0: &oware_train::Config, a1: f64) { let _: oware_selfplay::Settings = <oware_train::Config>::selfplay_at(a0, a1); } }
{ fn call(a0: &oware_train::Config) { let _: usize = <oware_train::Config>::threads(a0); } }
{ fn call(a0: &oware_train::Config) { let _: String = <oware_train::Config>::to_toml(a0); } }
{ use oware_train::Delivery; }
let _ = |x: oware_train::Delivery| if let oware_train::Delivery { damaged_batches: it, .. } = x { let _: u64 = it; };
let _ = |x: oware_train::Delivery| if let oware_train::Delivery { duplicate_batches: it, .. } = x { let _: u64 = it; };
let _ = |x: oware_train::Delivery| if let oware_train::Delivery { staleness: it, .. } = x { let _: u64 = it; };
let _ = |x: oware_train::Delivery| if let oware_train::Delivery { waiting_seconds: it, .. } = x { let _: f64 = it; };
{ use oware_train::DenseModel; }
{ fn call(a0: &oware_train::DenseModel, a1: &[oware_search::Leaf]) { let _: Vec<oware_search::Evaluation> = <oware_train::DenseModel>::evaluate(a0, a1); } }
{ fn call(a0: &oware_train::DenseModel, a1: &[oware_core::Observation]) { let _: Vec<f32> = <oware_train::DenseModel>::forward(a0, a1); } }
{ fn call(a0: &oware_net::Weights, a1: &oware_train::Device) { let _: oware_train::DenseModel = <oware_train::DenseModel>::new(a0, a1); } }
{ use oware_train::Device; }
{ fn call(a0: &oware_train::Device) { let _: Option<&str> = <oware_train::Device>::adapter(a0); } }
{ fn call() { let _: _ = <oware_train::Device>::built(); } }
{ fn call() { let _: oware_train::Device = <oware_train::Device>::cpu(); } }
{ fn call(a0: &oware_train::Device) { let _: bool = <oware_train::Device>::is_cpu(a0); } }
{ fn call(a0: &str) { let _: Result<oware_train::Device, oware_train::Error> = <oware_train::Device>::open(a0); } }
{ use oware_train::Layers; }
{ fn call(a0: &mut oware_train::Layers, a1: &std::path::Path) { let _: &mut oware_train::Layers = <oware_train::Layers>::file(a0, a1); } }
{ fn call(a0: &mut oware_train::Layers, a1: &str, a2: &str) { let _: &mut oware_train::Layers = <oware_train::Layers>::flag(a0, a1, a2); } }
{ fn call(a0: &oware_train::Layers) { let _: Result<oware_train::Config, oware_train::Error> = <oware_train::Layers>::resolve(a0); } }
{ fn call(a0: &mut oware_train::Layers, a1: &str) { let _: &mut oware_train::Layers = <oware_train::Layers>::set(a0, a1); } }
{ fn call(a0: &mut oware_train::Layers, a1: &str, a2: &str) { let _: &mut oware_train::Layers = <oware_train::Layers>::text(a0, a1, a2); } }
{ use oware_train::Learner; }
{ fn call(a0: &oware_net::Weights, a1: &oware_train::Config, a2: &oware_train::Device) { let _: oware_train::Learner = <oware_train::Learner>::new(a0, a1, a2); } }
{ fn call(a0: &mut oware_train::Learner, a1: &[oware_selfplay::Sample], a2: f64) { let _: oware_train::Losses = <oware_train::Learner>::step(a0, a1, a2); } }
{ fn call(a0: &oware_train::Learner) { let _: u64 = <oware_train::Learner>::steps(a0); } }
{ fn call(a0: &oware_train::Learner) { let _: oware_net::Weights = <oware_train::Learner>::weights(a0); } }
{ use oware_train::Losses; }
let _ = |x: oware_train::Losses| if let oware_train::Losses { entropy: it, .. } = x { let _: f32 = it; };
let _ = |x: oware_train::Losses| if let oware_train::Losses { margin_loss: it, .. } = x { let _: f32 = it; };
let _ = |x: oware_train::Losses| if let oware_train::Losses { policy_loss: it, .. } = x { let _: f32 = it; };
let _ = |x: oware_train::Losses| if let oware_train::Losses { value_loss: it, .. } = x { let _: f32 = it; };
{ fn call(a0: &oware_train::Losses) { let _: bool = <oware_train::Losses>::is_finite(a0); } }
{ fn call(a0: &[oware_train::Losses]) { let _: Option<oware_train::Losses> = <oware_train::Losses>::mean(a0); } }
{ use oware_train::Metrics; }
let _ = |x: oware_train::Metrics| if let oware_train::Metrics { accuracy: it, .. } = x { let _: Option<f64> = it; };
let _ = |x: oware_train::Metrics| if let oware_train::Metrics { cluster: it, .. } = x { let _: Option<oware_train::Delivery> = it; };
let _ = |x: oware_train::Metrics| if let oware_train::Metrics { draw_rate: it, .. } = x { let _: f64 = it; };
let _ = |x: oware_train::Metrics| if let oware_train::Metrics { evaluation_seconds: it, .. } = x { let _: f64 = it; };
let _ = |x: oware_train::Metrics| if let oware_train::Metrics { format_version: it, .. } = x { let _: u32 = it; };
let _ = |x: oware_train::Metrics| if let oware_train::Metrics { game_length: it, .. } = x { let _: f64 = it; };
let _ = |x: oware_train::Metrics| if let oware_train::Metrics { games: it, .. } = x { let _: u64 = it; };
let _ = |x: oware_train::Metrics| if let oware_train::Metrics { iteration: it, .. } = x { let _: u64 = it; };
let _ = |x: oware_train::Metrics| if let oware_train::Metrics { learner_steps: it, .. } = x { let _: u64 = it; };
let _ = |x: oware_train::Metrics| if let oware_train::Metrics { learning_rate: it, .. } = x { let _: f64 = it; };
let _ = |x: oware_train::Metrics| if let oware_train::Metrics { losses: it, .. } = x { let _: Option<oware_train::Losses> = it; };
let _ = |x: oware_train::Metrics| if let oware_train::Metrics { opening_policy: it, .. } = x { let _: [f32; 6] = it; };
let _ = |x: oware_train::Metrics| if let oware_train::Metrics { progress: it, .. } = x { let _: f64 = it; };
let _ = |x: oware_train::Metrics| if let oware_train::Metrics { replay_samples: it, .. } = x { let _: usize = it; };
let _ = |x: oware_train::Metrics| if let oware_train::Metrics { samples: it, .. } = x { let _: u64 = it; };
let _ = |x: oware_train::Metrics| if let oware_train::Metrics { samples_per_second: it, .. } = x { let _: f64 = it; };
let _ = |x: oware_train::Metrics| if let oware_train::Metrics { saving_seconds: it, .. } = x { let _: f64 = it; };
let _ = |x: oware_train::Metrics| if let oware_train::Metrics { seconds: it, .. } = x { let _: f64 = it; };
let _ = |x: oware_train::Metrics| if let oware_train::Metrics { simulations_per_move: it, .. } = x { let _: u64 = it; };
let _ = |x: oware_train::Metrics| if let oware_train::Metrics { simulations_per_second: it, .. } = x { let _: f64 = it; };
let _ = |x: oware_train::Metrics| if let oware_train::Metrics { south_win_rate: it, .. } = x { let _: f64 = it; };
let _ = |x: oware_train::Metrics| if let oware_train::Metrics { strength: it, .. } = x { let _: Option<oware_train::Strength> = it; };
let _ = |x: oware_train::Metrics| if let oware_train::Metrics { truncation_rate: it, .. } = x { let _: f64 = it; };
{ use oware_train::Strength; }
let _ = |x: oware_train::Strength| if let oware_train::Strength { elo: it, .. } = x { let _: f64 = it; };
let _ = |x: oware_train::Strength| if let oware_train::Strength { games: it, .. } = x { let _: u64 = it; };
let _ = |x: oware_train::Strength| if let oware_train::Strength { opponent: it, .. } = x { let _: String = it; };
let _ = |x: oware_train::Strength| if let oware_train::Strength { score: it, .. } = x { let _: f64 = it; };
let _ = |x: oware_train::Strength| if let oware_train::Strength { score_interval: it, .. } = x { let _: [f64; 2] = it; };
let _ = |x: oware_train::Strength| if let oware_train::Strength { simulations: it, .. } = x { let _: u64 = it; };
{ use oware_train::Trainer; }
{ fn call(a0: Option<&std::path::Path>, a1: &oware_train::Layers) { let _: Result<(), oware_train::Error> = <oware_train::Trainer>::check(a0, a1); } }
{ fn call(a0: &std::path::Path, a1: &oware_train::Layers) { let _: Result<oware_train::Trainer, oware_train::Error> = <oware_train::Trainer>::resume(a0, a1); } }
{ fn call(a0: &std::path::Path, a1: &oware_train::Layers) { let _: Result<oware_train::Trainer, oware_train::Error> = <oware_train::Trainer>::start(a0, a1); } }
{ fn call(a0: &oware_train::Trainer) { let _: oware_net::Checkpoint = <oware_train::Trainer>::checkpoint(a0); } }
{ fn call(a0: &oware_train::Trainer) { let _: &oware_train::Config = <oware_train::Trainer>::config(a0); } }
{ fn call(a0: &oware_train::Trainer) { let _: &oware_train::Device = <oware_train::Trainer>::device(a0); } }
{ fn call(a0: &oware_train::Trainer) { let _: &std::path::Path = <oware_train::Trainer>::folder(a0); } }
{ fn call(a0: &oware_train::Trainer) { let _: f64 = <oware_train::Trainer>::progress(a0); } }
{ fn call(a0: &mut oware_train::Trainer, a1: &(dyn Fn() -> bool + Sync), a2: &mut dyn FnMut(oware_train::Report)) { let _: Result<oware_train::Finish, oware_train::Error> = <oware_train::Trainer>::run(a0, a1, a2); } }
{ fn call(a0: &std::path::Path) { let _: Vec<(u64, std::path::PathBuf)> = oware_train::numbered_checkpoints(a0); } }
{ use oware_web; }
{ use oware_web::Opponent; }
let _ = |x: oware_web::Opponent| if let oware_web::Opponent { contender: it, .. } = x { let _: oware_arena::Contender = it; };
let _ = |x: oware_web::Opponent| if let oware_web::Opponent { id: it, .. } = x { let _: String = it; };
let _ = |x: oware_web::Opponent| if let oware_web::Opponent { name: it, .. } = x { let _: String = it; };
{ use oware_web::Site; }
let _ = |x: oware_web::Site| if let oware_web::Site { host_names: it, .. } = x { let _: Vec<String> = it; };
let _ = |x: oware_web::Site| if let oware_web::Site { opponents: it, .. } = x { let _: Vec<oware_web::Opponent> = it; };
let _ = |x: oware_web::Site| if let oware_web::Site { rules: it, .. } = x { let _: oware_core::Rules = it; };
{ fn call(a0: oware_web::Site, a1: std::net::TcpListener, a2: impl Fn() -> bool) { let _: std::io::Result<()> = <oware_web::Site>::serve(a0, a1, a2); } }
{ fn has<T: Clone + Eq + PartialEq + core::fmt::Debug + Copy + Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {} has::<oware_arena::accuracy::sample::Puzzle>(); }
{ fn has<T: Clone + PartialEq + core::fmt::Debug + serde::Serialize + Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {} has::<oware_arena::accuracy::Accuracy>(); }
{ fn has<T: Clone + PartialEq + core::fmt::Debug + serde::Serialize + Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {} has::<oware_arena::accuracy::Mistake>(); }
{ fn has<T: Clone + PartialEq + core::fmt::Debug + serde::Serialize + Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {} has::<oware_arena::accuracy::SeedSummary>(); }
{ fn has<T: Clone + PartialEq + core::fmt::Debug + serde::Serialize + Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {} has::<oware_arena::accuracy::Summary>(); }
{ fn has<T: Clone + PartialEq + core::fmt::Debug + serde::Serialize + Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {} has::<oware_arena::analysis::Analysis>(); }
{ fn has<T: Clone + PartialEq + From<oware_search::Score> + Default + core::fmt::Debug + Copy + serde::Serialize + Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {} has::<oware_arena::analysis::Assessment>(); }
{ fn has<T: Clone + Eq + PartialEq + core::fmt::Debug + Copy + serde::Serialize + Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {} has::<oware_arena::analysis::Exact>(); }
{ fn has<T: Clone + PartialEq + core::fmt::Debug + serde::Serialize + Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {} has::<oware_arena::analysis::MoveAnalysis>(); }
{ fn has<T: Clone + Eq + PartialEq + core::fmt::Debug + core::fmt::Display + Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {} has::<oware_arena::records::Record>(); }
{ fn has<T: Clone + Eq + PartialEq + core::error::Error + core::fmt::Debug + core::fmt::Display + Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {} has::<oware_arena::records::RecordError>(); }
{ fn has<T: Clone + PartialEq + From<&'static oware_arena::Arena> + core::fmt::Debug + serde::Serialize + Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {} has::<oware_arena::report::Conditions>(); }
{ fn has<T: Clone + PartialEq + core::fmt::Debug + serde::Serialize + Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {} has::<oware_arena::report::EvalReport>(); }
{ fn has<T: Clone + Eq + PartialEq + core::fmt::Debug + serde::Serialize + Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {} has::<oware_arena::report::Identity>(); }
{ fn has<T: Clone + PartialEq + core::fmt::Debug + serde::Serialize + Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {} has::<oware_arena::report::MatchReport>(); }
{ fn has<T: Clone + PartialEq + Default + core::fmt::Debug + core::fmt::Display + serde::Serialize + Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {} has::<oware_arena::report::OpeningProtocol>(); }
{ fn has<T: Clone + PartialEq + core::fmt::Debug + serde::Serialize + Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {} has::<oware_arena::review::ReviewedMove>(); }
{ fn has<T: Clone + Eq + PartialEq + core::fmt::Debug + Copy + serde::Serialize + Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {} has::<oware_arena::stats::Decision>(); }
{ fn has<T: Clone + PartialEq + core::fmt::Debug + Copy + Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {} has::<oware_arena::stats::Rating>(); }
{ fn has<T: Clone + PartialEq + core::fmt::Debug + Copy + std::str::FromStr + Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {} has::<oware_arena::stats::Sprt>(); }
{ fn has<T: Clone + PartialEq + core::fmt::Debug + core::fmt::Display + Copy + serde::Serialize + Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {} has::<oware_arena::stats::SprtReport>(); }
{ fn has<T: Clone + Eq + PartialEq + Default + core::fmt::Debug + std::iter::Sum + Copy + Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {} has::<oware_arena::stats::Tally>(); }
{ fn has<T: Clone + Eq + PartialEq + core::fmt::Debug + Copy + serde::Serialize + Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {} has::<oware_arena::tournament::Schedule>(); }
{ fn has<T: Clone + PartialEq + core::fmt::Debug + serde::Serialize + Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {} has::<oware_arena::tournament::PairingReport>(); }
{ fn has<T: Clone + PartialEq + core::fmt::Debug + serde::Serialize + Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {} has::<oware_arena::tournament::Standing>(); }
{ fn has<T: Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {} has::<oware_arena::tournament::Tournament>(); }
{ fn has<T: Clone + PartialEq + core::fmt::Debug + serde::Serialize + Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {} has::<oware_arena::tournament::TournamentReport>(); }
{ fn has<T: Clone + PartialEq + core::fmt::Debug + Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {} has::<oware_arena::uci::Command>(); }
{ fn has<T: Clone + Eq + PartialEq + Default + core::fmt::Debug + Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {} has::<oware_arena::uci::Go>(); }
{ fn has<T: From<oware_endgame::Error> + From<oware_net::LoadError> + core::error::Error + core::fmt::Debug + core::fmt::Display + Send + Sync>() {} has::<oware_arena::Error>(); }
{ fn has<T: Clone + core::fmt::Debug + Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {} has::<oware_arena::Arena>(); }
{ fn has<T: Clone + Send + Sync>() {} has::<oware_arena::Contender>(); }
{ fn has<T: Send + Sync>() {} has::<oware_arena::Crew>(); }
{ fn has<T: Clone + Eq + PartialEq + core::fmt::Debug + Copy + Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {} has::<oware_arena::Fixture>(); }
{ fn has<T: Clone + Default + core::fmt::Debug + Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {} has::<oware_arena::MatchResult>(); }
{ fn has<T: Clone + core::fmt::Debug + Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {} has::<oware_arena::Openings>(); }
{ fn has<T: Clone + core::fmt::Debug + Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {} has::<oware_arena::PlayedGame>(); }
{ fn has<T: Send>() {} has::<oware_arena::Player>(); }
{ fn has<T: Clone + Eq + PartialEq + core::fmt::Debug + core::fmt::Display + std::str::FromStr + Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {} has::<oware_arena::PlayerSpec>(); }
{ fn has<T: Clone + core::fmt::Debug + Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {} has::<oware_core::reference::ReferenceGame>(); }
{ fn has<T: Clone + Eq + PartialEq + core::fmt::Debug + core::fmt::Display + Copy + Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {} has::<oware_core::Ending>(); }
{ fn has<T: Clone + Eq + PartialEq + core::error::Error + core::fmt::Debug + core::fmt::Display + Copy + Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {} has::<oware_core::Illegal>(); }
{ fn has<T: Clone + Eq + PartialEq + core::error::Error + core::fmt::Debug + core::fmt::Display + Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {} has::<oware_core::MoveError>(); }
{ fn has<T: Clone + Eq + PartialEq + core::error::Error + core::fmt::Debug + core::fmt::Display + Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {} has::<oware_core::PositionError>(); }
{ fn has<T: Clone + Eq + PartialEq + TryFrom<String> + Default + core::fmt::Debug + core::fmt::Display + core::hash::Hash + Copy + std::str::FromStr + serde::Serialize + serde::de::DeserializeOwned + Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {} has::<oware_core::Rules>(); }
{ fn has<T: Clone + Eq + Ord + PartialEq + PartialOrd + core::fmt::Debug + core::fmt::Display + core::hash::Hash + Copy + std::ops::Not + Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {} has::<oware_core::Side>(); }
{ fn has<T: Clone + Eq + PartialEq + core::fmt::Debug + Copy + Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {} has::<oware_core::Turn>(); }
{ fn has<T: Clone + Eq + PartialEq + core::error::Error + core::fmt::Debug + core::fmt::Display + Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {} has::<oware_core::UnknownRules>(); }
{ fn has<T: Clone + Eq + Ord + PartialEq + PartialOrd + core::fmt::Debug + core::hash::Hash + Copy + Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {} has::<oware_core::Action>(); }
{ fn has<T: FromIterator<oware_core::Action> + Clone + Eq + PartialEq + Default + core::fmt::Debug + core::hash::Hash + IntoIterator + Copy + Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {} has::<oware_core::ActionSet>(); }
{ fn has<T: Clone + core::fmt::Debug + Iterator + Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {} has::<oware_core::Actions>(); }
{ fn has<T: Clone + Eq + Ord + PartialEq + PartialOrd + core::fmt::Debug + core::hash::Hash + Copy + Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {} has::<oware_core::Board>(); }
{ fn has<T: Clone + Eq + Ord + PartialEq + PartialOrd + Default + core::fmt::Debug + Copy + Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {} has::<oware_core::ForMover<i8>>(); }
{ fn has<T: Clone + Eq + Ord + PartialEq + PartialOrd + Default + core::fmt::Debug + Copy + Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {} has::<oware_core::ForSouth<i8>>(); }
{ fn has<T: Clone + Eq + PartialEq + core::fmt::Debug + Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {} has::<oware_core::Game>(); }
{ fn has<T: Clone + Default + core::fmt::Debug + Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {} has::<oware_core::History>(); }
{ fn has<T: Clone + Eq + PartialEq + core::fmt::Debug + core::fmt::Display + core::hash::Hash + Copy + Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {} has::<oware_core::Move>(); }
{ fn has<T: Clone + Eq + PartialEq + core::fmt::Debug + core::fmt::Display + Copy + Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {} has::<oware_core::Outcome>(); }
{ fn has<T: Clone + Eq + Ord + PartialEq + PartialOrd + Default + core::fmt::Debug + core::fmt::Display + core::hash::Hash + Copy + std::str::FromStr + Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {} has::<oware_core::Position>(); }
{ fn has<T: Clone + Eq + PartialEq + core::fmt::Debug + Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {} has::<oware_core::Trace>(); }
{ fn has<T: Clone + Eq + PartialEq + core::fmt::Debug + Copy + Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {} has::<oware_core::Transition>(); }
{ fn has<T: From<rayon::ThreadPoolBuildError> + core::error::Error + core::fmt::Debug + core::fmt::Display + Send + Sync>() {} has::<oware_endgame::Error>(); }
{ fn has<T: Clone + Eq + PartialEq + core::fmt::Debug + Copy + Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {} has::<oware_endgame::Bounds>(); }
{ fn has<T: Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {} has::<oware_endgame::Build>(); }
{ fn has<T: Clone + PartialEq + core::fmt::Debug + Copy + Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {} has::<oware_endgame::LayerDone>(); }
{ fn has<T: Clone + Eq + PartialEq + core::fmt::Debug + Copy + Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {} has::<oware_endgame::Probe>(); }
{ fn has<T: Clone + Send + Sync>() {} has::<oware_endgame::Table>(); }
{ fn has<T: Clone + Eq + PartialEq + core::error::Error + core::fmt::Debug + core::fmt::Display + Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {} has::<oware_env::Error>(); }
{ fn has<T: Clone + Eq + PartialEq + Default + core::fmt::Debug + Copy + std::str::FromStr + serde::Serialize + serde::de::DeserializeOwned + Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {} has::<oware_env::Reset>(); }
{ fn has<T: Clone + Eq + PartialEq + Default + core::fmt::Debug + Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {} has::<oware_env::Config>(); }
{ fn has<T: Clone + Eq + PartialEq + core::fmt::Debug + serde::Serialize + serde::de::DeserializeOwned + Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {} has::<oware_env::Snapshot>(); }
{ fn has<T: Clone + Copy + Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {} has::<oware_env::Step<'static>>(); }
{ fn has<T: Clone + Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {} has::<oware_env::VecEnv>(); }
{ fn has<T: Clone + Eq + PartialEq + core::error::Error + core::fmt::Debug + core::fmt::Display + Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {} has::<oware_net::CheckpointError>(); }
{ fn has<T: core::error::Error + core::fmt::Debug + core::fmt::Display + Send + Sync>() {} has::<oware_net::LoadError>(); }
{ fn has<T: Clone + Eq + PartialEq + core::fmt::Debug + Copy + Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {} has::<oware_net::Skip>(); }
{ fn has<T: Clone + Eq + PartialEq + core::fmt::Debug + core::fmt::Display + serde::Serialize + serde::de::DeserializeOwned + Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {} has::<oware_net::Architecture>(); }
{ fn has<T: Clone + PartialEq + core::fmt::Debug + Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {} has::<oware_net::Checkpoint>(); }
{ fn has<T: Clone + oware_search::Evaluator + Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {} has::<oware_net::FastEvaluator>(); }
{ fn has<T: Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {} has::<oware_net::FastWeights>(); }
{ fn has<T: Clone + PartialEq + core::fmt::Debug + serde::Serialize + serde::de::DeserializeOwned + Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {} has::<oware_net::Layer>(); }
{ fn has<T: Clone + Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {} has::<oware_net::Network>(); }
{ fn has<T: Clone + PartialEq + Default + core::fmt::Debug + serde::Serialize + serde::de::DeserializeOwned + Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {} has::<oware_net::Provenance>(); }
{ fn has<T: Clone + Eq + PartialEq + core::error::Error + core::fmt::Debug + core::fmt::Display + Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {} has::<oware_net::ShapeError>(); }
{ fn has<T: Clone + PartialEq + core::fmt::Debug + Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {} has::<oware_net::Weights>(); }
{ fn has<T: From<oware_arena::Error> + core::error::Error + core::fmt::Debug + core::fmt::Display + Send + Sync>() {} has::<oware_report::Error>(); }
{ fn has<T: Clone + core::fmt::Debug + Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {} has::<oware_report::Figure>(); }
{ fn has<T: Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {} has::<oware_report::Report>(); }
{ fn has<T: Clone + Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {} has::<oware_report::Run>(); }
{ fn has<T: Clone + PartialEq + core::fmt::Debug + Copy + serde::Serialize + serde::de::DeserializeOwned + Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {} has::<oware_search::Exploration>(); }
{ fn has<T: Clone + Eq + PartialEq + Default + core::fmt::Debug + Copy + Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {} has::<oware_search::Heuristic>(); }
{ fn has<T: Clone + Eq + Ord + PartialEq + PartialOrd + core::fmt::Debug + Copy + std::ops::Neg + Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {} has::<oware_search::Verdict>(); }
{ fn has<T: Clone + Eq + PartialEq + Default + core::fmt::Debug + Copy + Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {} has::<oware_search::Budget>(); }
{ fn has<T: Clone + PartialEq + core::fmt::Debug + Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {} has::<oware_search::Candidate>(); }
{ fn has<T: Clone + PartialEq + Default + core::fmt::Debug + Copy + Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {} has::<oware_search::Evaluation>(); }
{ fn has<T: Clone + core::fmt::Debug + Copy + Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {} has::<oware_search::Leaf>(); }
{ fn has<T: Clone + PartialEq + core::fmt::Debug + Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {} has::<oware_search::Line>(); }
{ fn has<T: Clone + Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {} has::<oware_search::Minimax>(); }
{ fn has<T: Clone + core::fmt::Debug + oware_search::Evaluator + Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {} has::<oware_search::RandomPlayout>(); }
{ fn has<T: Clone + PartialEq + Default + core::fmt::Debug + Copy + std::ops::Neg + Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {} has::<oware_search::Score>(); }
{ fn has<T: Clone + Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {} has::<oware_search::Tree>(); }
{ fn has<T: Clone + core::fmt::Debug + Copy + oware_search::Evaluator + Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {} has::<oware_search::Uniform>(); }
{ fn has<T: Clone + core::fmt::Debug + Copy + oware_search::Monitor + Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {} has::<oware_search::Unwatched>(); }
{ fn has<T: Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {} has::<oware_selfplay::Episode>(); }
{ fn has<T: Clone + PartialEq + core::fmt::Debug + Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {} has::<oware_selfplay::PlayedGame>(); }
{ fn has<T: Clone + Eq + PartialEq + core::fmt::Debug + Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {} has::<oware_selfplay::ReplayBuffer>(); }
{ fn has<T: bytemuck::Pod + bytemuck::Zeroable + Clone + Eq + PartialEq + core::fmt::Debug + Copy + serde::Serialize + serde::de::DeserializeOwned + Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {} has::<oware_selfplay::Sample>(); }
{ fn has<T: Clone + PartialEq + Default + core::fmt::Debug + Copy + serde::Serialize + serde::de::DeserializeOwned + Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {} has::<oware_selfplay::Settings>(); }
{ fn has<T: From<oware_arena::Error> + From<oware_net::LoadError> + From<rayon::ThreadPoolBuildError> + core::error::Error + core::fmt::Debug + core::fmt::Display + Send + Sync>() {} has::<oware_train::Error>(); }
{ fn has<T: Clone + Eq + PartialEq + core::fmt::Debug + Copy + Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {} has::<oware_train::Finish>(); }
{ fn has<T: Clone + PartialEq + core::fmt::Debug + Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {} has::<oware_train::Report>(); }
{ fn has<T: Clone + Eq + PartialEq + core::fmt::Debug + Copy + Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {} has::<oware_train::RunBudget>(); }
{ fn has<T: Clone + PartialEq + core::fmt::Debug + serde::Serialize + serde::de::DeserializeOwned + Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {} has::<oware_train::Config>(); }
{ fn has<T: Clone + PartialEq + Default + core::fmt::Debug + Copy + serde::Serialize + Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {} has::<oware_train::Delivery>(); }
{ fn has<T: Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {} has::<oware_train::DenseModel>(); }
{ fn has<T: Clone + core::fmt::Debug + Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {} has::<oware_train::Device>(); }
{ fn has<T: Clone + Default + core::fmt::Debug + Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {} has::<oware_train::Layers>(); }
{ fn has<T: Clone + Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {} has::<oware_train::Learner>(); }
{ fn has<T: Clone + PartialEq + Default + core::fmt::Debug + Copy + serde::Serialize + Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {} has::<oware_train::Losses>(); }
{ fn has<T: Clone + PartialEq + core::fmt::Debug + serde::Serialize + Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {} has::<oware_train::Metrics>(); }
{ fn has<T: Clone + PartialEq + core::fmt::Debug + serde::Serialize + Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {} has::<oware_train::Strength>(); }
{ fn has<T: Send>() {} has::<oware_train::Trainer>(); }
{ fn has<T: Clone + Send + Sync>() {} has::<oware_web::Opponent>(); }
{ fn has<T: Clone + Default + Send + Sync>() {} has::<oware_web::Site>(); }
}
