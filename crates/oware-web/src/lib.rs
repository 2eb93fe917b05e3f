//! The board in a browser: one page, and the requests that it makes.
//!
//! The server keeps no games. Each request carries its own, so tabs can't disturb each other, and
//! the page knows no rules: it draws what it is told.

mod api;
mod background;
mod body;
mod failure;
mod files;
mod guard;
mod judge;
mod opponents;
mod review;
mod searches;
mod view;

use std::{io, net::TcpListener, sync::Arc, time::Duration};

use axum::{Router, extract::DefaultBodyLimit, http::header, middleware, routing::get};
use guard::Hosts;
pub use opponents::Offer;
use opponents::Opponents;
use oware_core::{Monitor, Variant};

/// The largest request, which is also the largest record that the page can load.
const MAX_BODY_BYTES: usize = 1 << 20;

/// The files of `page/`, each with its contents.
macro_rules! page {
    ($($name:literal),* $(,)?) => {
        [$((concat!("/", $name), include_str!(concat!("../page/", $name)))),*]
    };
}

const INDEX: [(&str, &str); 1] = [("/", include_str!("../page/index.html"))];
const STYLES: &[(&str, &str)] = &page!["board.css", "page.css"];
const SCRIPTS: &[(&str, &str)] = &page![
    "main.js",
    "model/api.js",
    "model/commentary.js",
    "model/game.js",
    "model/play.js",
    "model/records.js",
    "model/review.js",
    "model/seating.js",
    "model/state.js",
    "model/tasks.js",
    "shell/address.js",
    "shell/runner.js",
    "shell/server.js",
    "view/board.js",
    "view/dom.js",
    "view/graph.js",
    "view/moves.js",
    "view/page.js",
    "view/review.js",
    "view/thoughts.js",
];

/// What the page offers.
#[derive(Clone, Default)]
pub struct Site {
    /// The game that it opens with.
    pub variant: Variant,
    /// Opponents beside the built-in levels. The page opens with the first.
    pub opponents: Vec<Offer>,
    /// The names that it may be reached by, beside `localhost` and addresses.
    pub host_names: Vec<String>,
}

impl Site {
    /// Answers requests on `listener` until `monitor` objects.
    pub fn serve(self, listener: TcpListener, monitor: &dyn Monitor) -> io::Result<()> {
        listener.set_nonblocking(true)?;
        let is_local = listener.local_addr()?.ip().is_loopback();
        let router = self.router(is_local);
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        // Dropping the runtime drops the requests in hand, which stops their searches.
        runtime.block_on(async {
            let listener = tokio::net::TcpListener::from_std(listener)?;
            tokio::spawn(axum::serve(listener, router).into_future());
            while !monitor.should_stop() {
                tokio::time::sleep(Duration::from_millis(50)).await;
            }
            Ok(())
        })
    }

    fn router(self, is_local: bool) -> Router {
        let hosts = Arc::new(Hosts { names: self.host_names, is_local });
        let api = api::routes(self.variant, Opponents::new(self.opponents));
        let mut router = Router::new().nest("/api", api);
        for (kind, files) in [("html", &INDEX[..]), ("css", STYLES), ("javascript", SCRIPTS)] {
            let headers = [(header::CONTENT_TYPE, format!("text/{kind}; charset=utf-8"))];
            for &(path, contents) in files {
                router = router.route(path, get((headers.clone(), contents)));
            }
        }
        router
            .layer(DefaultBodyLimit::max(MAX_BODY_BYTES))
            .layer(middleware::from_fn_with_state(hosts, guard::guard))
    }
}
