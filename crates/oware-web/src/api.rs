//! The requests that the page makes. They are its own business, and may change with it.

use std::{sync::Arc, time::Duration};

use axum::{
    Json, Router,
    body::Bytes,
    extract::{FromRequest, Path, Request, State, rejection::BytesRejection},
    routing::{get, post},
};
use oware_core::{ForMover, Game, Monitor, Move, Rules, Variant, text};
use oware_engine::analysis::Analysis;
use oware_records::{Reader, Record};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{
    failure::Failure,
    opponents::Opponents,
    searches::{SEARCH_TIME, Searches},
    view::{View, Written},
};

const ANALYSIS_SIMULATIONS: u64 = 20_000;
/// For each position of the graph.
const GRAPH_SIMULATIONS: u64 = 200;
/// The games of a file that the page lists.
const MAX_LISTED_GAMES: usize = 500;

struct App {
    variant: Variant,
    opponents: Opponents,
    searches: Searches,
}

type Given = State<Arc<App>>;

pub fn routes(variant: Variant, opponents: Opponents) -> Router {
    Router::new()
        .route("/setup", get(setup))
        .route("/view", post(view))
        .route("/reply", post(reply))
        .route("/analysis", post(analysis))
        .route("/graph", post(graph))
        .route("/save", post(save))
        .route("/load/{rules}", post(load))
        .with_state(Arc::new(App { variant, opponents, searches: Searches::new() }))
}

/// What a request may say beside its game.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Details {
    opponent: String,
    seed: u64,
    /// The first position that the graph still needs.
    from: usize,
    tags: Vec<(String, String)>,
    /// What a loaded record declared.
    result: Option<String>,
}

/// A request about a game, which has been checked against the rules.
struct Question(Game, Details);

impl<S: Send + Sync> FromRequest<S> for Question {
    type Rejection = Failure;

    async fn from_request(request: Request, state: &S) -> Result<Self, Failure> {
        #[derive(Deserialize)]
        struct Body {
            game: Written,
            #[serde(flatten)]
            details: Details,
        }
        let Body { game, details } =
            serde_json::from_slice(&Bytes::from_request(request, state).await?)
                .map_err(|error| Failure::bad(text::excerpt(&error.to_string())))?;
        Ok(Self(game.read()?, details))
    }
}

impl Question {
    fn unfinished(self) -> Result<Self, Failure> {
        if self.0.is_over() { Err(Failure::bad(oware_engine::Error::GameOver)) } else { Ok(self) }
    }
}

async fn setup(State(app): Given) -> Json<Value> {
    Json(json!({
        "rule_sets": Rules::ALL,
        "rules": app.variant.rules,
        "position": app.variant.start().to_string(),
        "opponents": app.opponents.menu(),
        "opponent": app.opponents.first,
    }))
}

async fn view(Question(game, _): Question) -> Json<View> {
    Json(View::of(&game))
}

/// The game after the opponent's move.
async fn reply(State(app): Given, question: Question) -> Result<Json<View>, Failure> {
    let Question(game, details) = question.unfinished()?;
    let opponent = app.opponents.find(&details.opponent, game.rules())?;
    let is_perfect = opponent.spec().is_perfect();
    let search = move |monitor: &dyn Monitor| {
        Ok((opponent.spawn_seeded(details.seed)?.act(&game, monitor)?, game))
    };
    // Cut short, it would play a move that it has not proven.
    let time = if is_perfect { Duration::MAX } else { SEARCH_TIME };
    let (action, mut game) = app.searches.run_for(time, search).await?;
    game.play_move(Move { side: game.to_move(), action }).map_err(Failure::internal)?;
    Ok(Json(View::of(&game)))
}

async fn analysis(State(app): Given, question: Question) -> Result<Json<Analysis>, Failure> {
    let Question(game, details) = question.unfinished()?;
    let adviser = app.opponents.adviser(&details.opponent, game.rules(), ANALYSIS_SIMULATIONS)?;
    let search =
        move |monitor: &dyn Monitor| Analysis::new(&mut adviser.spawn()?, &game, None, monitor);
    app.searches.run(search).await.map(Json)
}

/// South's value in each position from `from` on.
async fn graph(State(app): Given, question: Question) -> Result<Json<Vec<f32>>, Failure> {
    let Question(mut game, details) = question;
    let adviser = app.opponents.adviser(&details.opponent, game.rules(), GRAPH_SIMULATIONS)?;
    let search = move |monitor: &dyn Monitor| {
        let (mut player, mut values) = (adviser.spawn()?, Vec::new());
        for _ in details.from..=game.moves().len() {
            values.push(match game.outcome() {
                Some(outcome) => outcome.margin.0.signum().into(),
                None => {
                    let value = player.think(&game, player.budget(), monitor)?.score.value;
                    ForMover(value.unwrap_or_default()).for_south(game.to_move()).0
                }
            });
            game.undo();
        }
        values.reverse();
        Ok(values)
    };
    app.searches.run(search).await.map(Json)
}

/// The game as OGN.
async fn save(Question(game, details): Question) -> Json<String> {
    let add = |record: Record, (name, value): &(String, String)| record.with_tag(name, value);
    let record = details.tags.iter().fold(Record::new(game), add);
    Json(details.result.iter().fold(record, Record::with_result).to_string())
}

/// The games in a file. Those that name no rule set are read under `rules`.
async fn load(
    State(app): Given,
    Path(rules): Path<String>,
    file: Result<Bytes, BytesRejection>,
) -> Result<Json<Value>, Failure> {
    let (rules, file) = (rules.parse().map_err(Failure::bad)?, file?);
    let read = move |_: &dyn Monitor| {
        let (mut listed, mut total) = (Vec::new(), 0);
        for record in Reader::new(&file[..], None, rules) {
            total += 1;
            match record {
                Ok(record) => listed.extend((total <= MAX_LISTED_GAMES).then(|| describe(&record))),
                Err(problem) => return Ok(Err(problem)),
            }
        }
        Ok(Ok((listed, total)))
    };
    match app.searches.run(read).await?.map_err(Failure::bad)? {
        (_, 0) => Err(Failure::bad("that file holds no games")),
        (listed, total) => Ok(Json(json!({"records": listed, "total": total}))),
    }
}

fn describe(record @ Record { game, tags, notes, .. }: &Record) -> Value {
    json!({"game": Written::of(game), "tags": tags, "notes": notes, "result": record.result()})
}
