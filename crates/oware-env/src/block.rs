//! The games of 64 boards: moving them together, and ending and restarting them one by one.

use fearless_simd::{i8x64, mask8x64, prelude::*, u8x64};
use oware_core::{ActionSet, Board, Game, OBSERVATION_LEN, Position, Rules, Side, random};
use oware_host::cache::{prefetch, prefetch_all};
use serde::{Deserialize, Serialize};

use crate::{
    Config, Reset,
    lanes::{self, Boards, LANES, LaneSet, PerLane},
    output::{self, Page},
    sampler::Sampler,
    seeds::BoardSeeds,
    trail::{QuietMove, Trail},
};

/// One board of a snapshot.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SavedBoard {
    pub position: String,
    /// The moves since the last capture, latest first.
    quiet_moves: Vec<QuietMove>,
    plies_left: u32,
    games_started: u64,
    /// How the game ended, if the board waits for a reset.
    end: Option<SavedEnd>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SavedEnd {
    pub terminated: bool,
    pub margin: i8,
}

/// The lanes whose game a step ended.
#[derive(Clone, Copy, Default)]
pub struct EndedLanes {
    pub terminated: LaneSet,
    /// Those of them that repeated a position.
    pub repeated: LaneSet,
}

#[derive(Clone)]
#[repr(C, align(64))]
pub struct Block {
    counts: [PerLane; OBSERVATION_LEN],
    pub player: PerLane,
    pub legal: PerLane,
    pub sampler: Sampler,
    /// The lanes with a game in progress. The rest have finished, or pad the last block.
    pub playing: LaneSet,
    /// The lanes that sit a step out. The trail counts on every game moving at every step, so this
    /// is only for rules without cycles.
    pub held: LaneSet,
    /// What the latest step left to its caller.
    pub ended: EndedLanes,
    /// The lanes that hold a board.
    present: LaneSet,
    /// The steps that this block has taken.
    clock: u64,
    /// No game reaches the ply limit before this time, so most steps needn't look.
    first_deadline: u64,
    first_board: usize,
    trail: Trail,
    deadlines: [u64; LANES],
    games_started: [u64; LANES],
    pub seeds: BoardSeeds,
}

impl Block {
    /// A block for the boards from `first_board` on, out of `boards`, with no games yet.
    pub fn new(first_board: usize, boards: usize, seeds: BoardSeeds) -> Self {
        Self {
            counts: [[0; _]; _],
            player: [0; _],
            legal: [0; _],
            sampler: Sampler::new(|lane| seeds.of(first_board + lane)),
            playing: 0,
            held: 0,
            ended: EndedLanes::default(),
            present: LaneSet::MAX >> LANES.saturating_sub(boards - first_board),
            clock: 0,
            first_deadline: 0,
            first_board,
            trail: Trail::new(),
            deadlines: [0; LANES],
            games_started: [0; LANES],
            seeds,
        }
    }

    pub fn position(&self, lane: usize) -> Position {
        let board = Board::from_observation(self.counts.each_ref().map(|pit| pit[lane] as u8));
        Position::new(board.expect("moves conserve seeds"), Side::ALL[self.player[lane] as usize])
    }

    pub fn is_playing(&self, lane: usize) -> bool {
        self.playing >> lane & 1 != 0
    }

    /// Asks for the part of the block that every step touches.
    #[inline(always)]
    pub fn prefetch(&self) {
        prefetch_all(&self.counts);
        prefetch(&self.player);
        prefetch(&self.legal);
        prefetch(&self.playing);
        prefetch_all(&self.trail);
        prefetch_all(&self.games_started);
        prefetch(&self.seeds);
    }

    /// Asks for what says which actions are legal.
    #[inline(always)]
    pub fn prefetch_legal(&self) {
        prefetch(&self.legal);
        prefetch(&self.playing);
    }

    /// Asks for the history that the next step will search, which is found through that part.
    #[inline(always)]
    pub fn prefetch_trail(&self) {
        self.trail.prefetch();
    }

    /// The lanes in which `actions` can't be played.
    #[inline(always)]
    pub fn refused<S: Simd>(&self, simd: S, actions: &[u8; LANES]) -> LaneSet {
        lanes::refused(actions, i8x64::from_slice(simd, &self.legal)) & self.playing
    }

    /// Plays `actions`, none of which is [`refused`](Self::refused), under `rules`.
    ///
    /// Unless it `SETTLES`, it only notes the [`ended`](Self::ended), and ends or starts no game.
    #[inline(always)]
    pub fn step<S: Simd, const SETTLES: bool>(
        &mut self,
        simd: S,
        rules: Rules,
        actions: &[u8; LANES],
        config: &Config,
        page: &mut Page,
    ) {
        let action: i8x64<S> = u8x64::from_slice(simd, actions).bitcast();
        let mover = i8x64::from_slice(simd, &self.player);
        let mut boards = Boards::load(simd, &self.counts);
        let played = boards.play(rules, action);
        let mut player = mover ^ (played.passes.to_vector() & 1);
        let mut legal = boards.legal_actions(rules);
        let idle = !self.playing | self.held;
        if idle != 0 {
            let idle = mask8x64::from_bitmask(simd, idle);
            boards.replace(idle, &Boards::load(simd, &self.counts));
            player = idle.select(mover, player);
            legal = idle.select(i8x64::from_slice(simd, &self.legal), legal);
        }
        boards.store(&mut self.counts);
        boards.write_observations(page.observation);
        (self.player, self.legal) = (*player, *legal);
        (*page.mover, *page.player) = (*mover.bitcast::<u8x64<S>>(), *player.bitcast::<u8x64<S>>());
        output::write_masks(simd, &self.legal, page.action_mask);

        let mut repeated = 0;
        if rules.has_cycles() {
            let barrier = played.captured.to_bitmask() | idle;
            repeated = self.trail.record(&boards, action, played.seeds, barrier);
        }
        self.clock += 1;
        let terminated = (legal.simd_eq(0).to_bitmask() | repeated) & self.playing;
        if !SETTLES {
            self.ended = EndedLanes { terminated, repeated };
            return;
        }
        page.clear_ends(if config.reset == Reset::Manual { idle } else { 0 });
        let expired = if self.clock >= self.first_deadline { self.expire() } else { 0 };
        for lane in lanes::each(terminated | expired) {
            self.finish(lane, terminated >> lane & 1 != 0, repeated >> lane & 1 != 0, rules, page);
        }
        let restarting = match config.reset {
            Reset::SameStep => terminated | expired,
            Reset::NextStep => idle & self.present,
            Reset::Manual => 0,
        };
        for lane in lanes::each(restarting) {
            self.start_game(lane, config, page);
        }
    }

    /// The lanes that have reached the ply limit.
    #[cold]
    fn expire(&mut self) -> LaneSet {
        let mut expired = 0;
        self.first_deadline = u64::MAX;
        for lane in lanes::each(self.playing) {
            if self.deadlines[lane] <= self.clock {
                expired |= 1 << lane;
            } else {
                self.first_deadline = self.first_deadline.min(self.deadlines[lane]);
            }
        }
        expired
    }

    fn finish(
        &mut self,
        lane: usize,
        terminated: bool,
        repeated: bool,
        rules: Rules,
        page: &mut Page,
    ) {
        let position = self.position(lane);
        let board = position.board();
        let margin = if repeated { board.repetition_margin(rules) } else { board.swept_margin() };
        let margin = margin.for_south(position.to_move());
        if terminated {
            (self.legal[lane], page.action_mask[lane]) = (0, [false; 6]);
            page.pay(lane, margin);
        }
        page.flag_end(lane, terminated, margin);
        self.playing &= !(1 << lane);
    }

    /// Starts new games in the `chosen` lanes, and leaves the others as they are.
    pub fn reset(&mut self, chosen: LaneSet, config: &Config, page: &mut Page) {
        page.clear_ends(!chosen & !self.playing);
        for lane in lanes::each(chosen & self.present) {
            self.start_game(lane, config, page);
            page.mover[lane] = page.player[lane];
        }
    }

    fn start_game(&mut self, lane: usize, config: &Config, page: &mut Page) {
        let board = self.first_board + lane;
        let stream = || random::stream(self.seeds.of(board), &[self.games_started[lane]]);
        let position = config.draw_start(board, stream);
        self.games_started[lane] += 1;
        let legal = position.board().legal_actions(config.variant.rules);
        self.place(lane, position, legal, config.ply_limit, page);
    }

    fn place(
        &mut self,
        lane: usize,
        position: Position,
        legal: ActionSet,
        plies_left: u32,
        page: &mut Page,
    ) {
        self.set(lane, position, legal, page);
        self.deadlines[lane] = self.clock + u64::from(plies_left);
        self.first_deadline = self.first_deadline.min(self.deadlines[lane]);
    }

    /// Starts a game from `position`.
    pub fn set(&mut self, lane: usize, position: Position, legal: ActionSet, page: &mut Page) {
        self.show(lane, position, legal, page);
        self.playing |= 1 << lane;
        self.trail.restart(lane, &position.board().observation());
    }

    fn show(&mut self, lane: usize, position: Position, legal: ActionSet, page: &mut Page) {
        for (pit, seeds) in self.counts.iter_mut().zip(position.board().observation()) {
            pit[lane] = seeds as i8;
        }
        (self.player[lane], self.legal[lane]) = (position.to_move() as i8, legal.bits() as i8);
        page.show(lane, position, legal);
    }

    /// The same for `game`, with its history.
    pub fn take_up(&mut self, lane: usize, game: &Game, page: &mut Page) {
        self.set(lane, game.position(), game.legal_actions(), page);
        let (_, earlier) = game.boards_since_capture().split_last().expect("a game has a board");
        if !earlier.is_empty() {
            let moves = earlier.iter().rev().zip(game.moves().iter().rev());
            let quiet =
                moves.map(|(board, made)| (made.action.index() as u8, board.seeds(made.action)));
            self.trail.restore(lane, &game.board().observation(), &Vec::from_iter(quiet));
        }
    }

    /// Stops the game in `lane`, which from now on shows `position` and `legal`.
    pub fn freeze(&mut self, lane: usize, position: Position, legal: ActionSet, page: &mut Page) {
        self.show(lane, position, legal, page);
        self.playing &= !(1 << lane);
    }

    /// All that decides the future of `lane`, given how its game ended if it has.
    pub fn save(&self, lane: usize, end: SavedEnd) -> SavedBoard {
        SavedBoard {
            position: self.position(lane).to_string(),
            quiet_moves: self.trail.quiet_moves(lane),
            plies_left: self.deadlines[lane].saturating_sub(self.clock) as u32,
            games_started: self.games_started[lane],
            end: (!self.is_playing(lane)).then_some(end),
        }
    }

    pub fn restore(
        &mut self,
        lane: usize,
        saved: &SavedBoard,
        position: Position,
        rules: Rules,
        page: &mut Page,
    ) {
        let terminated = saved.end.is_some_and(|end| end.terminated);
        let legal =
            if terminated { ActionSet::EMPTY } else { position.board().legal_actions(rules) };
        self.place(lane, position, legal, saved.plies_left, page);
        self.trail.restore(lane, &position.board().observation(), &saved.quiet_moves);
        self.games_started[lane] = saved.games_started;
        if let Some(end) = saved.end {
            page.flag_end(lane, end.terminated, oware_core::ForSouth(end.margin));
            self.playing &= !(1 << lane);
        }
    }
}
