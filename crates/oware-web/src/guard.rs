//! Keeping other sites out.

use std::{net::IpAddr, sync::Arc};

use axum::{
    extract::{Request, State},
    http::{HeaderMap, HeaderValue, StatusCode, header, uri::Authority},
    middleware::Next,
    response::{IntoResponse, Response},
};

use crate::failure::Failure;

const CONTENT_POLICY: &str = "default-src 'self'; img-src 'self' data:; base-uri 'none'; \
    form-action 'none'; frame-ancestors 'none'";

/// What the server may be called.
pub struct Hosts {
    pub names: Vec<String>,
    /// Whether it listens on loopback alone.
    pub is_local: bool,
}

impl Hosts {
    /// Another site can point a name of its own at this machine, but it can't do so with an address.
    fn include(&self, authority: &Authority) -> bool {
        let host = authority.host();
        let is_host = |name: &str| name.eq_ignore_ascii_case(host);
        match host.trim_matches(['[', ']']).parse::<IpAddr>() {
            Ok(address) => address.is_loopback() || !self.is_local,
            Err(_) => is_host("localhost") || self.names.iter().any(|name| is_host(name)),
        }
    }

    fn check(&self, headers: &HeaderMap) -> Result<(), Failure> {
        let refuse = |problem: &str| Err(Failure::Refused(StatusCode::FORBIDDEN, problem.into()));
        let text = |name| headers.get(name).map(|value| value.to_str().unwrap_or_default());
        let host = text(header::HOST).unwrap_or_default();
        if host.contains('@') || !host.parse().is_ok_and(|host| self.include(&host)) {
            return refuse("this server doesn't go by that name: start it with --allow-host NAME");
        }
        let is_own = |origin: &str| {
            origin.split_once("://").is_some_and(|(_, name)| name.eq_ignore_ascii_case(host))
        };
        if text(header::ORIGIN).is_none_or(is_own) {
            Ok(())
        } else {
            refuse("this server answers only its own page")
        }
    }
}

pub async fn guard(State(hosts): State<Arc<Hosts>>, request: Request, next: Next) -> Response {
    let mut response = match hosts.check(request.headers()) {
        Ok(()) => next.run(request).await,
        Err(failure) => failure.into_response(),
    };
    let headers = [
        (header::CONTENT_SECURITY_POLICY, CONTENT_POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-store"),
    ];
    response
        .headers_mut()
        .extend(headers.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}
