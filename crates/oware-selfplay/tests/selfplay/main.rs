//! Self-play's games and targets, by every route.

mod games;
mod rescore;
mod routes;
mod textbook;
