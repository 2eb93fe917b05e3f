//! A request that can't be answered, or not yet.

use axum::{
    Json,
    extract::rejection::BytesRejection,
    http::StatusCode,
    response::{IntoResponse, Response},
};
use serde::Serialize;

use crate::MAX_BODY_BYTES;

/// What the server is doing, and the share of that which is done.
#[derive(Debug, Serialize)]
pub struct Progress {
    pub task: &'static str,
    pub fraction: f64,
}

#[derive(Debug)]
pub enum Failure {
    /// A status, and a sentence for the page to show.
    Refused(StatusCode, String),
    /// The page shows this, and asks again.
    NotYet(Progress),
}

impl Failure {
    /// The request makes no sense.
    pub fn bad(problem: impl ToString) -> Self {
        Self::Refused(StatusCode::BAD_REQUEST, problem.to_string())
    }

    /// The request is for what another server offered, so the page must ask what this one does.
    pub fn outdated(problem: impl ToString) -> Self {
        Self::Refused(StatusCode::CONFLICT, problem.to_string())
    }

    /// The request was sound, and answering it went wrong.
    pub fn internal(problem: impl ToString) -> Self {
        Self::Refused(StatusCode::INTERNAL_SERVER_ERROR, problem.to_string())
    }
}

impl From<BytesRejection> for Failure {
    fn from(rejection: BytesRejection) -> Self {
        let problem = match rejection.status() {
            StatusCode::PAYLOAD_TOO_LARGE => format!(
                "that is past the limit of {} MB; `oware replay` reads larger files",
                MAX_BODY_BYTES >> 20
            ),
            _ => rejection.body_text(),
        };
        Self::Refused(rejection.status(), problem)
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        match self {
            Self::Refused(status, problem) => (status, problem).into_response(),
            Self::NotYet(progress) => (StatusCode::ACCEPTED, Json(progress)).into_response(),
        }
    }
}
