//! A request that can't be answered.

use axum::{
    extract::rejection::BytesRejection,
    http::StatusCode,
    response::{IntoResponse, Response},
};

use crate::MAX_BODY_BYTES;

/// A status, and a sentence for the page to show.
#[derive(Debug)]
pub struct Failure(pub StatusCode, pub String);

impl Failure {
    /// The request makes no sense.
    pub fn bad(problem: impl ToString) -> Self {
        Self(StatusCode::BAD_REQUEST, problem.to_string())
    }

    /// The request was sound, and answering it went wrong.
    pub fn internal(problem: impl ToString) -> Self {
        Self(StatusCode::INTERNAL_SERVER_ERROR, problem.to_string())
    }

    pub fn too_large() -> Self {
        let limit = MAX_BODY_BYTES >> 20;
        let problem =
            format!("that is past the limit of {limit} MB; `oware replay` reads larger files");
        Self(StatusCode::PAYLOAD_TOO_LARGE, problem)
    }
}

impl From<BytesRejection> for Failure {
    fn from(rejection: BytesRejection) -> Self {
        match rejection.status() {
            StatusCode::PAYLOAD_TOO_LARGE => Self::too_large(),
            status => Self(status, rejection.body_text()),
        }
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        (self.0, self.1).into_response()
    }
}
