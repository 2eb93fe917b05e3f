//! What a request sends.

use std::time::Duration;

use axum::{
    body::Bytes,
    extract::{FromRequest, Request},
    http::StatusCode,
};
use oware_core::{Game, text};
use serde::{Deserialize, de::DeserializeOwned};

use crate::{failure::Failure, view::Written};

const SENDING_TIME: Duration = Duration::from_secs(30);

/// A whole body, which came in good time.
pub struct Body(pub Bytes);

impl<S: Send + Sync> FromRequest<S> for Body {
    type Rejection = Failure;

    async fn from_request(request: Request, state: &S) -> Result<Self, Failure> {
        let late =
            |_| Failure::Refused(StatusCode::REQUEST_TIMEOUT, "sending took too long".into());
        let sent = tokio::time::timeout(SENDING_TIME, Bytes::from_request(request, state)).await;
        Ok(Self(sent.map_err(late)??))
    }
}

/// A game, which has been checked against the rules, and what is asked about it.
pub struct Question<Details>(pub Game, pub Details);

impl<S: Send + Sync, Details: DeserializeOwned> FromRequest<S> for Question<Details> {
    type Rejection = Failure;

    async fn from_request(request: Request, state: &S) -> Result<Self, Failure> {
        #[derive(Deserialize)]
        struct About {
            game: Written,
        }
        let Body(body) = Body::from_request(request, state).await?;
        let refuse = |error: serde_json::Error| Failure::bad(text::excerpt(&error.to_string()));
        let About { game } = serde_json::from_slice(&body).map_err(refuse)?;
        Ok(Self(game.read()?, serde_json::from_slice(&body).map_err(refuse)?))
    }
}

impl<Details> Question<Details> {
    pub fn unfinished(self) -> Result<Self, Failure> {
        if self.0.is_over() { Err(Failure::bad(oware_engine::Error::GameOver)) } else { Ok(self) }
    }
}
