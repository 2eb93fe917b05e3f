//! What to type next. The libraries' errors state facts, and know no flags.

use oware_arena::Error as ArenaError;
use oware_core::Rules;
use oware_engine::Error as PlayerError;

/// What follows the message of `error`: nothing, or a fix.
pub fn after(error: &anyhow::Error) -> String {
    let advice = (error.downcast_ref().and_then(for_player))
        .or_else(|| error.downcast_ref().and_then(for_arena));
    advice.map(|advice| format!(". {advice}")).unwrap_or_default()
}

fn for_player(error: &PlayerError) -> Option<String> {
    Some(match error {
        PlayerError::MixedRules([(_, first), _]) => {
            format!("Name the rule set to play, as in `--rules {first}`")
        }
        PlayerError::MixedSizes([(_, first), _]) => {
            format!("Name the game to play, as in `--seeds-per-pit {first}`")
        }
        PlayerError::NoRules => "Name it, as in `--rules oware`".into(),
        PlayerError::NoPython => "Use the `oware` command that comes with the Python package: \
            install that, and run `python -m oware` with the same arguments"
            .into(),
        PlayerError::UnusedSimulations => "Leave out --simulations".into(),
        _ if let Some((rules, seeds)) = error.wanted_table() => format!(
            "Make a table with `oware solve --rules {rules} --seeds {seeds} --out FILE`, and name it in `perfect:table=FILE`"
        ),
        PlayerError::BeyondTable { .. }
        | PlayerError::Undecided { .. }
        | PlayerError::Clamped { .. } => format!(
            "It is exact with `--rules {}`, and with `--rules {} --seeds-per-pit 1`. Here, use `net:sims=10000`",
            Rules::Bantumi,
            Rules::AwariOracle
        ),
        _ => return None,
    })
}

fn for_arena(error: &ArenaError) -> Option<String> {
    Some(match error {
        ArenaError::Player(error) | ArenaError::CutShort { cause: error, .. } => {
            return for_player(error);
        }
        ArenaError::NoLadder { .. } => {
            "Measure it with `oware eval`, or with `oware accuracy --table FILE`".into()
        }
        ArenaError::NoSolvedPositions(_) => {
            "Name one of those, or give --table a table from `oware solve`".into()
        }
        _ => return None,
    })
}
