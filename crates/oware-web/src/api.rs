//! The requests that the page makes. They are its own business, and may change with it.

use std::{collections::HashMap, sync::Arc, time::Duration};

use axum::{
    Json, Router,
    extract::{Path, State},
    routing::{get, post},
};
use oware_core::{ForMover, Monitor, Move, Rules, Variant};
use oware_engine::{ADVICE_SIMULATIONS, analysis::Analysis};
use serde::{Deserialize, de::IgnoredAny};
use serde_json::{Value, json};

use crate::{
    MAX_BODY_BYTES,
    background::Background,
    body::{Body, Question},
    failure::Failure,
    files::{Listing, Said},
    judge::Judge,
    opponents::Opponents,
    review::Review,
    searches::Searches,
    view::View,
};

/// For each position of the graph.
const GRAPH_SIMULATIONS: u64 = 200;
/// Where a search is stopped, and gives the best that it has.
const SEARCH_TIME: Duration = Duration::from_secs(10);

struct App {
    variant: Variant,
    opponents: Opponents,
    judges: HashMap<Rules, Background<Judge>>,
    searches: Searches,
    /// Those of `perfect`. Cut short, it would play a move that it has not proven, so they take as
    /// long as they need, and no other search waits behind them.
    proofs: Searches,
}

type Given = State<Arc<App>>;
type Answer<T> = Result<Json<T>, Failure>;

pub fn routes(variant: Variant, opponents: Opponents) -> Router {
    let app = App {
        variant,
        opponents,
        judges: Rules::ALL.map(|rules| (rules, Background::default())).into(),
        searches: Searches::new(SEARCH_TIME),
        proofs: Searches::new(Duration::MAX),
    };
    Router::new()
        .route("/setup", get(setup))
        .route("/view", post(view))
        .route("/reply", post(reply))
        .route("/analysis", post(analysis))
        .route("/graph", post(graph))
        .route("/review", post(review))
        .route("/save", post(save))
        .route("/load/{rules}", post(load))
        .with_state(Arc::new(app))
}

/// What a request for a search may say beside its game.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Search {
    opponent: String,
    seed: u64,
    /// How many positions of a graph, or moves of a review, the page has already.
    from: usize,
}

async fn setup(State(app): Given) -> Json<Value> {
    Json(json!({
        "rule_sets": Rules::ALL,
        "rules": app.variant.rules,
        "position": app.variant.start().to_string(),
        "opponents": app.opponents.menu(),
        "opponent": app.opponents.first,
        "max_file_bytes": MAX_BODY_BYTES,
    }))
}

async fn view(Question(game, _): Question<IgnoredAny>) -> Json<View> {
    Json(View::of(&game))
}

/// The game after the opponent's move.
async fn reply(State(app): Given, question: Question<Search>) -> Answer<View> {
    let Question(game, Search { opponent, seed, .. }) = question.unfinished()?;
    let opponent = app.opponents.ready(&opponent, game.rules()).await?;
    let lane = if opponent.spec().is_perfect() { &app.proofs } else { &app.searches };
    let search =
        move |monitor: &dyn Monitor| Ok((opponent.spawn_seeded(seed)?.act(&game, monitor)?, game));
    let (action, mut game) = lane.run(search).await?;
    game.play_move(Move { side: game.to_move(), action }).map_err(Failure::internal)?;
    Ok(Json(View::of(&game)))
}

async fn analysis(State(app): Given, question: Question<Search>) -> Answer<Analysis> {
    let Question(game, Search { opponent, .. }) = question.unfinished()?;
    let adviser = app.opponents.adviser(&opponent, game.rules(), ADVICE_SIMULATIONS)?;
    let search =
        move |monitor: &dyn Monitor| Analysis::new(&mut adviser.spawn()?, &game, None, monitor);
    app.searches.run(search).await.map(Json)
}

/// South's value in each position after the first `from`.
async fn graph(State(app): Given, question: Question<Search>) -> Answer<Vec<f32>> {
    let Question(mut game, Search { opponent, from, .. }) = question;
    let adviser = app.opponents.adviser(&opponent, game.rules(), GRAPH_SIMULATIONS)?;
    let search = move |monitor: &dyn Monitor| {
        let (mut player, mut values) = (adviser.spawn()?, Vec::new());
        for _ in from..=game.moves().len() {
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

/// The verdicts on a few moves after the first `from`.
async fn review(State(app): Given, question: Question<Search>) -> Answer<Review> {
    let Question(game, Search { from, .. }) = question;
    let (rules, table) = (game.rules(), app.opponents.largest_table(game.rules()));
    let build = move |monitor: &dyn Monitor| Judge::new(rules, table, monitor);
    let judge = app.judges[&rules].get("building the review's endgame table", build).await?;
    app.searches.run(move |monitor| judge.review(&game, from, monitor)).await.map(Json)
}

async fn save(Question(game, said): Question<Said>) -> Json<String> {
    Json(said.write(game))
}

async fn load(State(app): Given, Path(rules): Path<String>, Body(file): Body) -> Answer<Listing> {
    let (rules, reader) = (rules.parse().map_err(Failure::bad)?, app.clone());
    app.searches.run(move |_| Ok(Listing::read(&file, rules, &reader.opponents))).await.map(Json)
}
