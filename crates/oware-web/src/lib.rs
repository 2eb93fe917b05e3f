//! The board in a browser: one page, and the requests that it makes.
//!
//! The server keeps no games. Each request carries its own, so tabs can't disturb each other, and
//! the page knows no rules: it draws what it is told.

mod api;
mod failure;
mod guard;
mod opponents;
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

const HTML: &str = "text/html; charset=utf-8";
const CSS: &str = "text/css; charset=utf-8";
const SCRIPT: &str = "text/javascript; charset=utf-8";
const FILES: [(&str, &str, &str); 12] = [
    ("/", HTML, include_str!("../page/index.html")),
    ("/page.css", CSS, include_str!("../page/page.css")),
    ("/board.css", CSS, include_str!("../page/board.css")),
    ("/api.js", SCRIPT, include_str!("../page/api.js")),
    ("/board.js", SCRIPT, include_str!("../page/board.js")),
    ("/commentary.js", SCRIPT, include_str!("../page/commentary.js")),
    ("/files.js", SCRIPT, include_str!("../page/files.js")),
    ("/state.js", SCRIPT, include_str!("../page/state.js")),
    ("/thoughts.js", SCRIPT, include_str!("../page/thoughts.js")),
    ("/main.js", SCRIPT, include_str!("../page/main.js")),
    ("/panels.js", SCRIPT, include_str!("../page/panels.js")),
    ("/table.js", SCRIPT, include_str!("../page/table.js")),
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
        let add_file =
            |router: Router, (path, kind, contents): (&str, &'static str, &'static str)| {
                router.route(path, get(([(header::CONTENT_TYPE, kind)], contents)))
            };
        (FILES.into_iter().fold(Router::new().nest("/api", api), add_file))
            .layer(DefaultBodyLimit::max(MAX_BODY_BYTES))
            .layer(middleware::from_fn_with_state(hosts, guard::guard))
    }
}
